package robots

import (
	"fmt"
	"slices"
	"strings"
)

// A nameMatch says when the value of a User-agent line names a crawler.
type nameMatch uint8

const (
	// byToken: the value starts with the name and the name ends there, as in
	// "MJ12bot/1.4". Unlike the RFC's grammar, it lets a name hold digits and dots.
	byToken nameMatch = iota
	// byLetters: the value, cut where letters, '-' and '_' end, is the name.
	byLetters
	// byFullName: the value is the name. For Yandex's own robots it may be any
	// beginning of "Name/version" that holds the family's name.
	byFullName
	// bySubstring: the name contains the value.
	bySubstring
)

func isTokenByte(c byte) bool { return isLetter(c) || c == '-' || c == '_' }
func isNameByte(c byte) bool  { return isTokenByte(c) || isDigit(c) || c == '.' || c >= 0x80 }

func (m nameMatch) matches(value, name string) bool {
	switch {
	case name == "*":
		return value == "*" || m == byLetters && len(value) > 1 && value[0] == '*' && isSpace(value[1])
	case m == bySubstring:
		return value != "*" && (value == "" || containsFold(name, value))
	case name == "" || !hasPrefixFold(value, name):
		return false
	case m == byLetters:
		return len(leading(value, isTokenByte)) == len(name)
	}
	return len(value) == len(name) || m == byToken && !isNameByte(value[len(name)])
}

// choose returns the name under which the crawler finds its groups, and the
// first line that carries this name in each of them.
func (r *reading) choose(c *Crawler) (name string, agents []agent) {
	if r.dialect.names == byFullName && c.fullName != "" {
		name, agents = r.chooseYandex(c)
	} else {
		name, agents = c.Token, r.agentsNaming(c.Token, c.firstMention)
		if agents == nil && c.Fallback != "" {
			name, agents = c.Fallback, r.agentsNaming(c.Fallback, false)
		}
	}
	if agents == nil && !c.IgnoresStar {
		name, agents = "*", r.agentsNaming("*", false)
	}
	if agents == nil {
		return "", nil
	}
	if r.dialect.firstGroup || c.firstMention {
		return name, agents[:1]
	}
	return name, slices.CompactFunc(agents, func(a, b agent) bool { return a.groupStart == b.groupStart })
}

func (r *reading) agentsNaming(name string, anywhere bool) (found []agent) {
	names, candidates := r.dialect.names, r.agents
	if !anywhere && names != bySubstring {
		candidates = r.agentsStartingWith(name)
	}
	for _, a := range candidates {
		if value := r.value(a.line); names.matches(value, name) || anywhere && containsFold(value, name) {
			found = append(found, a)
		}
	}
	if names == bySubstring && name != "*" && found != nil {
		// Python takes a group that holds * for the default one, and nothing else.
		starred := map[int32]bool{}
		for _, a := range r.agentsNaming("*", false) {
			starred[a.groupStart] = true
		}
		if found = slices.DeleteFunc(found, func(a agent) bool { return starred[a.groupStart] }); len(found) == 0 {
			return nil
		}
	}
	return found
}

// chooseYandex finds the longest values that lie between the family's name and
// the robot's full name.
func (r *reading) chooseYandex(c *Crawler) (name string, found []agent) {
	full := c.fullName
	shortest, _, _ := strings.Cut(full, "/")
	if c.Fallback != "" {
		shortest = c.Fallback
	}
	for _, a := range r.agentsStartingWith(shortest) {
		value := r.value(a.line)
		if len(value) < len(name) || !hasPrefixFold(value, shortest) || !hasPrefixFold(full, value) {
			continue
		}
		if len(value) > len(name) {
			name, found = full[:len(value)], nil
		}
		found = append(found, a)
	}
	return name, found
}

// HasOwnGroup reports whether the crawler found a group under its own name, and
// not under a fallback or *.
func (r *Rules) HasOwnGroup() bool {
	return r.name != "" && r.name != "*" && !equalFold(r.name, r.crawler.Fallback)
}

// A Choice says which groups a crawler obeys, and why.
type Choice struct {
	Name   string `json:"name"`   // the name that it found, "*", or "" for no group
	Lines  []int  `json:"lines"`  // the User-agent line with that name in each group
	Reason string `json:"reason"` // a sentence; quoted text stands in backticks
}

// Choice says which groups these rules come from.
func (r *Rules) Choice() Choice {
	choice := Choice{Name: r.name, Lines: make([]int, len(r.agents)), Reason: strings.TrimSpace(r.reason() + " " + r.crawler.Disregard())}
	for i, a := range r.agents {
		choice.Lines[i] = int(a.line) + 1
	}
	return choice
}

func (r *Rules) reason() string {
	c := &r.crawler
	if reason := r.overruled(); reason != "" {
		return reason
	}
	who := c.Token
	if who == "*" {
		who = "any other crawler"
	}
	obeys := "obeys"
	if c.MayIgnore {
		obeys = "is asked to follow"
	}
	var reason string
	switch {
	case r.name == "" && c.IgnoresStar:
		return fmt.Sprintf("No group names %s, and it ignores the group for `*`.", who)
	case r.name == "":
		return fmt.Sprintf("No group names %s, and there is no group for `*`.", who)
	case r.name == "*":
		reason = fmt.Sprintf("No group names %s, so it %s the group for `*`.", who, obeys)
	case r.name != c.Fallback && (c.fullName == "" || len(r.name) >= strings.IndexByte(c.fullName, '/')):
		reason = fmt.Sprintf("%s has a group of its own, so no other applies to it.", who)
	default:
		reason = fmt.Sprintf("No group names %s itself, so it %s the group for `%s`.", who, obeys, r.name)
	}
	if len(r.agents) > 1 {
		reason += fmt.Sprintf(" The file has %d such groups, which count as one.", len(r.agents))
	}
	return reason
}

// Key is equal for two Rules of one file only when they decide alike: both come,
// unchanged, from the same groups in the same dialect. Finding it compiles no rule.
func (r *Rules) Key() string {
	key := append([]byte(r.reading.dialect.name), byte(r.outcome.Access))
	add := func(n uint32) { key = append(key, byte(n), byte(n>>8), byte(n>>16), byte(n>>24)) }
	add(r.variant)
	for _, a := range r.agents {
		add(uint32(a.groupStart))
	}
	return string(key)
}
