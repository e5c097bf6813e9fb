package audit

import "slices"

// A Router says which of a user's files governs a URL: the one in hand, or one of the
// others, each of which is for one site.
type Router struct {
	Own    Site
	Others []Site
}

// What [Router.Route] returns, beside an index of Others.
const (
	OwnFile = -1
	NoFile  = -2
)

// Route returns the file for a site. A bare path is for the file in hand.
func (r Router) Route(site Site) int {
	if site.host == "" || r.Own.host != "" && r.Own.holds(site) {
		return OwnFile
	}
	if i := slices.IndexFunc(r.Others, func(other Site) bool { return other.host != "" && other.holds(site) }); i >= 0 {
		return i
	}
	return NoFile
}

// Assuming takes a file in hand that is for no site yet to be for the first of these that has none.
func (r Router) Assuming(sites []Site) Router {
	if i := slices.IndexFunc(sites, func(site Site) bool { return r.Route(site) == NoFile }); i >= 0 && r.Own.host == "" {
		r.Own = sites[i]
	}
	return r
}

// A SiteCount is how many URLs are on one site, and which file judges them.
type SiteCount struct {
	Site Site `json:"site"`
	URLs int  `json:"urls"`
	File int  `json:"file"` // as [Router.Route] returns it
}

// Route sets which file governs which of the list's sites. Without a site of its own, the
// file in hand is for the most frequent one that has no other.
func (l *List) Route(r Router) {
	r = r.Assuming(l.origins.commonest(len(r.Others) + 1))
	l.Site, l.others = r.Own, r.Others
}

// Routes returns the file for each of the list's sites, the largest first: all that
// another file judges, and up to most of the rest.
func (l *List) Routes(most int) []SiteCount {
	routes, counts := l.routes(), []SiteCount{}
	for _, site := range l.origins.commonest(len(routes)) {
		index := l.origins.places[site]
		if most--; most >= 0 || routes[index] >= 0 {
			counts = append(counts, SiteCount{site, l.origins.counts[index], routes[index]})
		}
	}
	return counts
}

// routes returns the file for each origin.
func (l *List) routes() []int {
	router, routes := Router{l.Site, l.others}, make([]int, len(l.origins.sites))
	for i, site := range l.origins.sites {
		routes[i] = router.Route(site)
	}
	return routes
}
