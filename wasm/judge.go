//go:build js && wasm

package main

import (
	"errors"
	"slices"

	"github.com/robotslab/robotslab/robots"
	"github.com/robotslab/robotslab/robots/agent"
	"github.com/robotslab/robotslab/robots/audit"
	"github.com/robotslab/robotslab/robots/compare"
	"github.com/robotslab/robotslab/robots/expect"
	"github.com/robotslab/robotslab/robots/lint"
	"github.com/robotslab/robotslab/robots/pagetags"
	"github.com/robotslab/robotslab/robots/policy"
)

// each maps a slice, and gives JSON an empty array where Go would give null.
func each[From, To any](items []From, f func(From) To) []To {
	mapped := make([]To, len(items))
	for i, item := range items {
		mapped[i] = f(item)
	}
	return mapped
}

func catalog(struct{}) (any, error) {
	checks := each(lint.Checks(), func(c lint.Check) object { return object{"name": c.Name, "help": c.Help, "proof": c.IsProof()} })
	for _, c := range pagetags.Checks() {
		checks = append(checks, object{"name": c.Name, "help": c.Help, "proof": false})
	}
	return object{
		"version": robots.Version, "crawlers": robots.Crawlers(), "templates": policy.Templates(),
		"sizeLimit": robots.SizeLimit,
		"purposes":  each(robots.Purposes(), func(p robots.Purpose) object { return object{"name": p, "title": p.Title()} }),
		"dialects":  each(robots.Dialects(), func(d *robots.Dialect) object { return object{"name": d, "title": d.Summary()} }),
		"checks":    checks,
	}, nil
}

func fields(p struct {
	File handle
	viewpoint
}) (any, error) {
	rules, err := p.rules(p.File.file())
	if err != nil {
		return nil, err
	}
	answer := object{"sitemaps": append([]string{}, p.File.file().Sitemaps()...), "crawlDelay": nil}
	if delay, present := rules.CrawlDelay(); present {
		answer["crawlDelay"] = delay.Seconds
	}
	return answer, nil
}

type gridRow struct {
	URL    string            `json:"url"`
	Error  string            `json:"error,omitempty"`
	File   int               `json:"file"` // as audit.Router routes it
	Cells  []robots.Decision `json:"cells"`
	Folded string            `json:"folded,omitempty"` // by Clean-param, if a crawler is Yandex's
}

// A choice is what the user's chosen agents stand for.
type choice struct {
	crawlers []robots.Crawler
	Names    []string  `json:"names"` // one for each crawler, to ask about it by
	Unclear  []unclear `json:"unclear"`
}

// An unclear agent gets no verdict.
type unclear struct {
	Text    string   `json:"text"`
	Message string   `json:"message"`
	Meant   []string `json:"meant"`
	List    bool     `json:"list"`
}

func chosen(agents []string) choice {
	c := choice{Names: []string{}, Unclear: []unclear{}}
	var clear []string
	for _, text := range agents {
		near := new(agent.UnclearError)
		if _, err := agent.Resolve(text); err != nil {
			errors.As(err, &near)
			c.Unclear = append(c.Unclear, unclear{text, err.Error(), append([]string{}, near.Meant...), near.List})
		} else {
			clear = append(clear, text)
		}
	}
	c.crawlers, _ = agent.Resolve(clear...)
	c.Names = each(c.crawlers, agent.Name)
	return c
}

func resolve(p struct{ Agents []string }) (any, error) { return chosen(p.Agents), nil }

func grid(p struct {
	File   handle
	URLs   []string
	Agents []string
	viewpoint
	sites
}) (any, error) {
	whatIf, err := p.whatIf()
	if err != nil {
		return nil, err
	}
	urls := parseURLs(p.URLs)
	distinct := audit.DistinctSites(urls, len(urls))
	router, crawlers := p.router(p.File.file()).Assuming(distinct), chosen(p.Agents).crawlers
	files := map[int]*robots.File{audit.OwnFile: p.File.file()}
	rows := each(p.URLs, func(text string) gridRow {
		row := gridRow{URL: text, File: audit.OwnFile, Cells: []robots.Decision{}}
		u, err := robots.ParseURL(text)
		if err != nil {
			row.Error = err.Error()
			return row
		}
		if row.File = router.Route(audit.SiteOf(u)); files[row.File] == nil {
			files[row.File] = p.other(row.File)
		}
		return row
	})
	for route, file := range files {
		if file != nil {
			judgeRows(rows, urls, route, each(crawlers, func(c robots.Crawler) *robots.Rules { return whatIf.Rules(file, c) }))
		}
	}
	columns := each(crawlers, func(c robots.Crawler) object {
		c = whatIf.Rules(p.File.file(), c).Crawler()
		return object{"agent": agent.Name(c), "crawler": c, "fetch": c.OnStatus(p.Status)}
	})
	routes := each(distinct, func(site audit.Site) audit.SiteCount { return audit.SiteCount{Site: site, File: router.Route(site)} })
	return object{"columns": columns, "rows": rows, "site": router.Own, "doubt": router.Doubt(), "routes": routes}, nil
}

// parseURLs gives the zero URL for a text that is none.
func parseURLs(texts []string) []robots.URL {
	return each(texts, func(text string) robots.URL {
		u, _ := robots.ParseURL(text)
		return u
	})
}

// judgeRows fills in the rows that one file governs.
func judgeRows(rows []gridRow, urls []robots.URL, route int, all []*robots.Rules) {
	var cleanings robots.Cleanings
	yandex := slices.IndexFunc(all, func(r *robots.Rules) bool { return r.Dialect() == robots.Yandex })
	if yandex >= 0 {
		cleanings = all[yandex].File().Cleanings()
	}
	for i, u := range urls {
		if rows[i].File != route || rows[i].Error != "" {
			continue
		}
		rows[i].Cells = each(all, func(r *robots.Rules) robots.Decision { return r.DecideURL(u) })
		if folded := cleanings.Fold(u.Path); folded != u.Path && rows[i].Cells[yandex].Allowed {
			rows[i].Folded = folded
		}
	}
}

func explain(p struct {
	File     handle
	URL      string
	Verbatim bool
	viewpoint
}) (any, error) {
	rules, err := p.rules(p.File.file())
	if err != nil {
		return nil, err
	}
	if p.Verbatim {
		return rules.ExplainVerbatim(p.URL), nil
	}
	return rules.Explain(p.URL)
}

// diff gives every change or, with a Most, at most so many distinct ones.
func diff(p struct {
	File, Before handle
	Agents       []string
	Dialect      string
	Most         int
}) (any, error) {
	before, after := p.Before.file(), p.File.file()
	dialect, err := dialectNamed(p.Dialect)
	if err != nil {
		return nil, err
	}
	crawlers, err := compare.Chosen(before, after, p.Agents, dialect)
	if err != nil {
		return nil, err
	}
	report := compare.Files(before, after, crawlers...)
	if p.Most > 0 {
		report.Changes = report.Distinct()
	}
	side := func(file *robots.File, d robots.Decision) object {
		return object{"allowed": d.Allowed, "line": d.Line, "rule": file.Quote(d.Line)}
	}
	return object{
		"same": report.Same(), "undecided": report.Undecided, "count": len(report.Changes), "searchIsSafe": report.SearchIsSafe,
		"changes": each(first(report.Changes, p.Most), func(c compare.SharedChange) object {
			return object{
				"agents": c.Agents, "example": c.Example, "scope": c.Scope, "grave": c.IsGrave(),
				"before": side(before, c.Before), "after": side(after, c.After), "summary": c.String(),
			}
		}),
		"fields": each(first(report.Fields, p.Most), func(c compare.FieldChange) object {
			return object{"field": c.Field, "removed": c.Removed, "added": c.Added, "summary": c.String()}
		}),
	}, nil
}

func first[T any](items []T, most int) []T {
	if most == 0 {
		return items
	}
	return items[:min(len(items), most)]
}

func overview(p struct {
	File handle
	Most int
}) (any, error) {
	all := compare.Overview(p.File.file(), audit.AsServed.Status)
	shown := append(slices.Clip(first(all[:len(all)-1], p.Most)), all[len(all)-1]) // the last stands for all the rest
	return object{"standings": shown, "omitted": len(all) - len(shown)}, nil
}

func tags(p struct {
	File               handle
	HTML, Headers, URL string
	Agents, Typed      []string
	sites
}) (any, error) {
	page, err := pagetags.Parse([]byte(p.HTML), p.Headers)
	if err != nil {
		return nil, err
	}
	u, _ := robots.ParseURL(p.URL)
	site := audit.SiteOf(u)
	known := audit.DistinctSites(parseURLs(p.Typed), len(p.Typed)) // so that Test URLs says the same
	if !slices.ContainsFunc(known, func(other audit.Site) bool { return other.Has(u) }) {
		known = slices.Insert(known, 0, site)
	}
	router, file := p.router(p.File.file()).Assuming(known), p.File.file()
	route := router.Route(site)
	if route != audit.OwnFile {
		file = p.other(route)
	}
	verdicts := []pagetags.Verdict{}
	for _, c := range chosen(p.Agents).crawlers {
		verdict := page.For(c)
		if p.URL != "" && file != nil {
			if verdict, err = page.Behind(file.ForCrawler(c), p.URL); err != nil {
				return nil, err
			}
		}
		verdicts = append(verdicts, verdict)
	}
	routes := []audit.SiteCount{{Site: site, URLs: 1, File: route}}
	return object{"verdicts": verdicts, "findings": page.Findings, "site": router.Own, "doubt": router.Doubt(), "routes": routes}, nil
}

func writeTag(p struct {
	Name          string
	Index, Follow bool
}) (any, error) {
	meta, header := pagetags.Write(p.Name, p.Index, p.Follow)
	return object{"meta": meta, "header": header}, nil
}

func checkExpectations(p struct {
	File handle
	Data []byte
}) (any, error) {
	all, err := expect.Parse(p.Data)
	failed := slices.DeleteFunc(expect.Check(p.File.file(), all), expect.Outcome.Holds)
	return object{"count": len(all), "failing": len(failed), "failures": first(failed, 100)}, err
}

// writeExpectations judges as robotslab test will: in each crawler's own dialect.
func writeExpectations(p struct {
	File         handle
	URLs, Agents []string
}) (any, error) {
	var all []expect.Expectation
	crawlers, err := agent.Resolve(p.Agents...)
	for _, c := range crawlers {
		rules := p.File.file().ForCrawler(c)
		for _, url := range p.URLs {
			all = append(all, expect.Expectation{Agent: agent.Name(c), URL: url, Allowed: rules.Allowed(url)})
		}
	}
	return expect.Format(all), err
}
