package policy

import (
	"slices"
	"strings"

	"github.com/robotslab/robotslab/robots"
)

// A names is a set of crawlers, by their tokens in lower case.
type names map[string]bool

func namesOf(crawlers []robots.Crawler) names {
	set := names{}
	for _, c := range crawlers {
		set[strings.ToLower(c.Token)] = true
	}
	return set
}

func (set names) has(token string) bool { return set[strings.ToLower(token)] }

func includes(crawlers []robots.Crawler, token string) bool {
	return slices.ContainsFunc(crawlers, func(c robots.Crawler) bool { return strings.EqualFold(c.Token, token) })
}

// only returns the crawlers that pass a test.
func only(crawlers []robots.Crawler, test func(robots.Crawler) bool) (kept []robots.Crawler) {
	for _, c := range crawlers {
		if test(c) {
			kept = append(kept, c)
		}
	}
	return kept
}

func without(crawlers, others []robots.Crawler) []robots.Crawler {
	excluded := namesOf(others)
	return only(crawlers, func(c robots.Crawler) bool { return !excluded.has(c.Token) })
}

func union(lists ...[]robots.Crawler) (all []robots.Crawler) {
	for _, list := range lists {
		all = append(all, without(list, all)...)
	}
	return all
}

func tokens(crawlers []robots.Crawler) (all []string) {
	for _, c := range crawlers {
		all = append(all, c.Token)
	}
	return all
}
