package main

import (
	"fmt"
	"strconv"

	"github.com/robotslab/robotslab/robots"
	"github.com/robotslab/robotslab/robots/agent"
	"github.com/robotslab/robotslab/robots/audit"
)

type formatFlag struct {
	Format string `enum:"text,json" default:"text" help:"text, or json for JSON Lines."`
}

type agentFlags struct {
	Agent   []string `sep:"none" placeholder:"WHO" help:"A crawler's name, a whole User-Agent header, or a purpose such as ai-training. May be repeated."`
	Dialect string   `placeholder:"D" help:"Read the file as google, bing, yandex, rfc9309, draft1996 or yandex-classic does, not in each crawler's own way."`
}

// A named crawler keeps the text that the user gave for it. One of a purpose has its token.
type named struct {
	robots.Crawler
	text string
}

// crawlers returns the chosen crawlers, or else Googlebot.
func (f agentFlags) crawlers() (all []named, err error) {
	if f.Agent == nil {
		f.Agent = []string{"Googlebot"}
	}
	for _, text := range f.Agent {
		crawlers, err := agent.Resolve(text)
		if err != nil {
			return nil, fmt.Errorf("--agent: %w", err)
		}
		for _, c := range crawlers {
			if _, isPurpose := agent.Purpose(text); isPurpose {
				all = append(all, named{c, c.Token})
			} else {
				all = append(all, named{c, text})
			}
		}
	}
	return all, nil
}

func (f agentFlags) whatIf(s status) (w audit.WhatIf, err error) {
	if w.Status = int(s); f.Dialect != "" {
		w.Dialect, err = robots.DialectNamed(f.Dialect)
	}
	return w, err
}

func sayWhatIf(say func(string, ...any), w audit.WhatIf) {
	if w != audit.AsServed {
		say("What if: %s. These are not the verdicts on the file as crawlers get it now.", w)
	}
}

// A status is how the server answers for robots.txt.
type status int

func (s *status) UnmarshalText(text []byte) error {
	if string(text) == "none" {
		*s = robots.NoAnswer
		return nil
	}
	code, err := strconv.Atoi(string(text))
	if err != nil || code < 100 || code > 599 {
		return fmt.Errorf("%q is neither an HTTP status nor none", text)
	}
	*s = status(code)
	return nil
}

type statusFlag struct {
	Status status `default:"200" placeholder:"CODE" help:"How the server answers for robots.txt: an HTTP status, or none."`
}
