package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotslab/robotslab/robots"
)

// prominent are the crawlers that a short list names first.
var prominent = []string{"Googlebot", "bingbot", "YandexBot", "GPTBot", "ClaudeBot"}

// Names puts a list of crawlers into a few words: "Googlebot, bingbot, YandexBot and 97 others".
func Names(agents []string) string {
	const most = 3
	var names []string
	for _, agent := range prominent {
		if slices.Contains(agents, agent) {
			names = append(names, agent)
		}
	}
	for _, agent := range agents[:min(len(agents), most+len(prominent))] {
		if agent == "*" {
			names = append(names, "any crawler that the file does not name")
		} else if !slices.Contains(prominent, agent) {
			names = append(names, robots.Shorten(agent))
		}
	}
	if len(agents) > most+1 {
		names = append(names[:most], fmt.Sprintf("%d others", len(agents)-most))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

// String says the change in a sentence, with its scope.
func (c SharedChange) String() string { return c.Sentence("now") }

// Sentence is like String with another word, such as "also" or "still", in place of "now".
func (c SharedChange) Sentence(when string) string {
	verb := "be blocked from"
	if c.After.Allowed {
		verb = "be allowed to fetch"
	}
	return fmt.Sprintf("%s will %s %s %s.", sentenceNames(c.Agents), when, verb, c.Scope)
}

// sentenceNames starts a sentence with names, which keep their own case.
func sentenceNames(agents []string) string {
	if len(agents) == 1 && agents[0] == "*" {
		return "A" + Names(agents)[1:]
	}
	return Names(agents)
}

// String says the change in a sentence, with values in backticks.
func (c FieldChange) String() string {
	whom := ""
	if c.Agents != nil {
		whom = " for " + Names(c.Agents)
	}
	switch removed, added := robots.Shorten(c.Removed), robots.Shorten(c.Added); {
	case removed == "":
		return fmt.Sprintf("%s `%s` is added%s.", c.Field, added, whom)
	case added == "":
		return fmt.Sprintf("%s `%s` is removed%s.", c.Field, removed, whom)
	default:
		return fmt.Sprintf("%s goes from `%s` to `%s`%s.", c.Field, removed, added, whom)
	}
}

// Distinct returns the changes, less those that read like an earlier one or that an
// earlier one for the same crawlers takes in.
func (r Report) Distinct() (distinct []SharedChange) {
	const lookBack = 50 // the widest come first
	for _, c := range r.Changes {
		covers := func(wider SharedChange) bool {
			isPrefix := (wider.Scope.Extent == WholeSite || wider.Scope.Extent == Prefix && c.Scope.Extent != Pattern) &&
				!wider.Scope.Exceptions && strings.HasPrefix(c.Scope.Path, wider.Scope.Path)
			return wider.After.Allowed == c.After.Allowed && (isPrefix || wider.Scope == c.Scope) && isAmong(c.Agents, wider.Agents)
		}
		if !slices.ContainsFunc(distinct[:min(len(distinct), lookBack)], covers) {
			distinct = append(distinct, c)
		}
	}
	return distinct
}

// isAmong takes two lists in the same order.
func isAmong(some, all []string) bool {
	for _, name := range all {
		if len(some) > 0 && some[0] == name {
			some = some[1:]
		}
	}
	return len(some) == 0
}

// SearchIsSafeSentence is what to say of a report with changes and [Report.SearchIsSafe].
const SearchIsSafeSentence = "Search engines are not affected."

// Sentences says what the report found, the worst first. It leaves out changes past
// the first most, but none that takes in the whole site or its home page.
func (r Report) Sentences(most int) []string {
	sentences, changes := []string{}, r.Distinct()
	for i, change := range changes {
		if i < most || change.IsGrave() && len(sentences) < 10*most {
			sentences = append(sentences, change.String())
		}
	}
	for _, change := range r.Fields[:min(len(r.Fields), most)] {
		sentences = append(sentences, change.String())
	}
	if more := len(changes) + len(r.Fields) - len(sentences); more > 0 {
		sentences = append(sentences, fmt.Sprintf("And %d more.", more))
	}
	if len(r.Undecided) > 0 {
		sentences = append(sentences, fmt.Sprintf("Undecided for %s: the rules are too intricate to compare in full.", Names(r.Undecided)))
	}
	if r.SearchIsSafe && len(changes) > 0 {
		sentences = append(sentences, SearchIsSafeSentence)
	}
	return sentences
}
