//go:build js && wasm

package main

import (
	"errors"
	"io"
	"unsafe"

	"github.com/robotslab/robotslab/robots"
	"github.com/robotslab/robotslab/robots/audit"
	"github.com/robotslab/robotslab/robots/urllist"
)

// hostRead copies from one of the host's files, and returns how much, or -1.
//
//go:wasmimport host read
func hostRead(source int32, offset float64, to unsafe.Pointer, size int32) int32

//go:wasmimport host write
func hostWrite(from unsafe.Pointer, size int32)

type hostFile int32

func (f hostFile) ReadAt(p []byte, offset int64) (int, error) {
	switch n := int(hostRead(int32(f), float64(offset), unsafe.Pointer(unsafe.SliceData(p)), int32(len(p)))); {
	case n < 0:
		return 0, errors.New("the file was moved or changed on disk; add it again")
	case n < len(p):
		return n, io.EOF
	}
	return len(p), nil
}

type hostOutput struct{}

func (hostOutput) Write(p []byte) (int, error) {
	hostWrite(unsafe.Pointer(unsafe.SliceData(p)), int32(len(p)))
	return len(p), nil
}

// A listRequest says all that its answer depends on, so that a new worker can
// take over from a dead one. Each stage is kept until its inputs change.
type listRequest struct {
	ID      int // of the sources and the column
	Sources []struct {
		Name string
		Size int64
	}
	Column       string
	File, Before handle
	viewpoint
	sites
	SitesKey      string // changes whenever sites does
	Query         audit.Query
	Offset, Count int
}

type judging struct {
	file, before *robots.File
	sitesKey     string
	viewpoint
}

var last struct {
	id      int
	list    *audit.List
	routed  string // the SitesKey and the sitemap that the list was routed by
	doubt   audit.Site
	judging judging
	audit   *audit.Audit
	query   audit.Query
	view    *audit.View
}

func (p listRequest) list() (*audit.List, error) {
	if last.list == nil || last.id != p.ID {
		var sources []urllist.Source
		for i, source := range p.Sources {
			sources = append(sources, urllist.Source{Name: source.Name, Data: io.NewSectionReader(hostFile(i), 0, source.Size)})
		}
		last.list, last.audit, last.view = nil, nil, nil
		list, err := audit.Load(sources, audit.Options{Column: p.Column})
		if err != nil {
			return nil, err
		}
		last.id, last.list, last.routed = p.ID, list, ""
	}
	router := p.router(p.File.file())
	if key := p.SitesKey + router.Sitemap.String(); last.routed != key {
		last.routed, last.doubt = key, last.list.Route(router).Doubt()
	}
	return last.list, nil
}

func (p listRequest) audit() (*audit.Audit, error) {
	list, err := p.list()
	if err != nil {
		return nil, err
	}
	if now := (judging{p.File.file(), p.Before.file(), p.SitesKey, p.viewpoint}); last.audit == nil || last.judging != now {
		rules, err := p.rules(now.file)
		if err != nil {
			return nil, err
		}
		var before *robots.Rules
		if whatIf, _ := p.whatIf(); now.before != nil && whatIf == audit.AsServed { // a comparison knows no what-if
			before = now.before.ForCrawler(rules.Crawler())
		}
		others := make([]*robots.Rules, len(p.Others))
		for route := range others {
			if file := p.other(route); file != nil {
				others[route] = file.ForCrawler(rules.Crawler()).WithStatus(p.Status)
			}
		}
		last.audit, last.view = nil, nil
		last.audit, last.judging = list.Judge(rules, before, others...), now
	}
	return last.audit, nil
}

func (p listRequest) view() (*audit.View, error) {
	a, err := p.audit()
	if err == nil && (last.view == nil || last.query != p.Query) {
		last.view, last.query = a.View(p.Query), p.Query
	}
	return last.view, err
}

func listSummary(p listRequest) (any, error) {
	a, err := p.audit()
	if err != nil {
		return nil, err
	}
	return struct {
		audit.Reading
		audit.Summary
		About    []string          `json:"about"`
		Routes   []audit.SiteCount `json:"routes"`
		Doubt    audit.Site        `json:"doubt"`
		Weighted bool              `json:"weighted"`
	}{last.list.Reading, a.Summary, each(last.list.Parts, urllist.Part.String), last.list.Routes(20), last.doubt, last.list.Weighted()}, nil
}

func listRows(p listRequest) (any, error) {
	view, err := p.view()
	if err != nil {
		return nil, err
	}
	rows := []audit.Result{}
	for n := p.Offset; n < min(p.Offset+p.Count, view.Len()); n++ {
		rows = append(rows, view.Row(n))
	}
	return object{"total": view.Len(), "offset": p.Offset, "rows": rows}, nil
}

func listExport(p listRequest) (any, error) {
	view, err := p.view()
	if err != nil {
		return nil, err
	}
	whatIf, _ := p.whatIf() // the view has read it
	return view.Len(), view.WriteCSV(hostOutput{}, whatIf)
}

func listParams(p listRequest) (any, error) {
	list, err := p.list()
	if err != nil {
		return nil, err
	}
	return list.Params(p.File.file().For("YandexBot")), nil
}
