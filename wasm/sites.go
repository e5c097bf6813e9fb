//go:build js && wasm

package main

import (
	"github.com/robotslab/robotslab/robots"
	"github.com/robotslab/robotslab/robots/assist"
	"github.com/robotslab/robotslab/robots/audit"
)

// sites says which of the user's files is for which site.
type sites struct {
	Origin string // of the file in the editor, or ""
	Others []struct {
		Origin string
		Data   *[]byte // the page sends it only once an answer has routed a URL there
	}
}

// router passes over an origin that is none. The page has stored only what parseSite gave it.
func (s sites) router(own *robots.File) (r audit.Router) {
	r.Sitemap, _ = audit.ParseSite(assist.SiteHint(own))
	r.Own, _ = audit.ParseSite(s.Origin)
	for _, other := range s.Others {
		site, _ := audit.ParseSite(other.Origin)
		r.Others = append(r.Others, site)
	}
	return r
}

// other returns the file for a route to another site, or nil.
func (s sites) other(route int) *robots.File {
	if route < 0 || s.Others[route].Data == nil {
		return nil
	}
	return robots.Parse(*s.Others[route].Data)
}

func parseSite(p struct{ Text string }) (any, error) { return audit.ParseSite(p.Text) }

func siteHint(p struct{ File handle }) (any, error) { return assist.SiteHint(p.File.file()), nil }
