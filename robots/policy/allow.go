package policy

import (
	"errors"
	"fmt"

	"github.com/robotslab/robotslab/robots"
	"github.com/robotslab/robotslab/robots/compare"
	"github.com/robotslab/robotslab/robots/edit"
)

// Allow gives crawlers what they would have if the file did not name them: see
// [edit.UnnamedRules]. It changes no other crawler.
//
// Where the group for * is closed, a crawler that the file lets in has more than that
// already. Allow never shuts it out, and leaves it as it is.
func Allow(file *robots.File, crawlers []robots.Crawler) (edit.Proposal, error) {
	if includes(crawlers, "*") {
		return edit.Proposal{}, errors.New("`*` has what an unnamed crawler has already; to open the site to all, remove the rule that closes it")
	}
	privileged := only(crawlers, func(c robots.Crawler) bool {
		own, unnamed := file.ForCrawler(c), file.ForCrawler(c.Unnamed())
		return unnamed.BlocksByDefault() && !own.BlocksByDefault() || own.Allowed("/") && !edit.UnnamedRules(file, c).Allowed("/")
	})
	s, err := newSearch(file, edit.Wish{Crawlers: without(crawlers, privileged), Region: edit.WholeSite, Verdict: edit.AsUnnamed})
	if err != nil {
		return edit.Proposal{}, err
	}
	if !s.gate.Try(file) {
		s.settle(removeNames(file, s.gate.Disturbed()))
	}
	if privileged == nil {
		return s.proposal()
	}
	return s.proposal(fmt.Sprintf("The group for `*` is more closed than the rules for %s, which stay as they are.", compare.Names(tokens(privileged))))
}
