package agent_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/robotslab/robotslab/robots"
	"github.com/robotslab/robotslab/robots/agent"
)

func TestNearMissesAreRefusedWithTheRightName(t *testing.T) {
	for text, want := range map[string]string{
		"Google": "Googlebot", "Google bot": "Googlebot", "Googelbot/2.1": "Googlebot", "Googlebot Image": "Googlebot-Image",
		"Googlebot-Images": "Googlebot-Image", "Bing": "bingbot", "Yahoo": "Slurp", "GPT-Bot": "GPTBot", "Claude": "ClaudeBot",
		"OpenAI": "GPTBot OAI-SearchBot ChatGPT-User", "ai-trainng": "ai-training",
		"Googlebot, bingbot": "Googlebot bingbot", "Googlebot and bingbot": "Googlebot bingbot",
	} {
		_, err := agent.Resolve(text)
		if unclear := new(agent.UnclearError); !errors.As(err, &unclear) || strings.Join(unclear.Meant, " ") != want {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestNamesHeadersAndPurposes(t *testing.T) {
	for text, want := range map[string]string{
		"googlebot": "Googlebot", "Yandex": "YandexBot", "name:Google": "Google", "FooBot": "FooBot", "Foo Bar": "Foo Bar", "*": "*",
		"Mozilla/5.0 (compatible; YandexBot/3.0, like Gecko)": "YandexBot", "AI training": "Google-Extended", "Pingbot": "Pingbot",
	} {
		if got, err := agent.Resolve(text); err != nil || got[0].Token != want {
			t.Errorf("%s: got %v", text, err)
		}
	}
	for _, text := range []string{"", "ai-training", "/page", "https://example.com/"} {
		if _, err := agent.One(text); err == nil {
			t.Errorf("%q is taken for one crawler", text)
		}
	}
}

func TestNameIsReadBack(t *testing.T) {
	for _, c := range append(robots.Crawlers(), robots.LookupCrawler("Google"), robots.LookupCrawler("search")) {
		if got, err := agent.One(agent.Name(c)); err != nil || got.Token != c.Token {
			t.Errorf("%s: got %s, %v", c.Token, got.Token, err)
		}
	}
}
