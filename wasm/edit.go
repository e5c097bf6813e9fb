//go:build js && wasm

package main

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/robotslab/robotslab/robots"
	"github.com/robotslab/robotslab/robots/assist"
	"github.com/robotslab/robotslab/robots/edit"
	"github.com/robotslab/robotslab/robots/lint"
	"github.com/robotslab/robotslab/robots/policy"
)

type lintParams struct {
	File    handle
	Name    string
	Quick   bool
	Levels  map[string]lint.Level
	Dialect string
}

func (p lintParams) options() (lint.Options, error) {
	dialect, err := dialectNamed(p.Dialect)
	options := lint.Options{Name: p.Name, Quick: p.Quick, Levels: p.Levels, Dialect: dialect}
	return options, errors.Join(err, options.Validate())
}

type finding struct {
	lint.Finding
	From int `json:"from"` // in UTF-16 units from the line's start
	To   int `json:"to"`
}

// runLint gives at most Most findings of a check and level, unless that is 0, and counts all.
func runLint(p struct {
	lintParams
	Most int
}) (any, error) {
	file := p.File.file()
	options, err := p.options()
	if err != nil {
		return nil, err
	}
	result := lint.Run(file, options)
	findings, counts := []finding{}, map[string]int{}
	for _, f := range result.Findings {
		key := f.Level.String() + " " + f.Check
		if counts[key]++; p.Most > 0 && counts[key] > p.Most {
			continue
		}
		findings = append(findings, finding{Finding: f})
		if last := &findings[len(findings)-1]; file.LineCount() > 0 {
			columns := columnsOf(file, file.Line(f.Line))
			last.From, last.To = columns.at(f.Span.Start), columns.at(f.Span.End)
		}
	}
	return object{"findings": findings, "counts": counts, "undecided": result.Undecided, "size": len(file.Text())}, nil
}

// An offer is an edit as the page gets it. The edited file is in the blob.
type offer struct {
	edit.Proposal
	Refusal string   `json:"refusal"` // why it is not exact; the user must decide
	Made    []string `json:"made,omitempty"`
}

// offerOf gives a refusal's nearest edit as such, and any other error as an error.
func offerOf(p edit.Proposal, err error) (any, error) {
	var o offer
	if err != nil {
		o.Refusal = err.Error()
	}
	if o.Proposal, err = edit.Force(p, err); err != nil {
		return nil, err
	}
	blob = []byte(o.File.Text())
	return o, nil
}

// fix makes one finding's fix of this Index, or for -1 silences the finding. With
// no Line it makes the first fix of every finding of the check and level.
func fix(p struct {
	lintParams
	Check       string
	Level       lint.Level
	Line, Index int
}) (any, error) {
	file := p.File.file()
	options, err := p.options()
	if err != nil {
		return nil, err
	}
	if p.Line == 0 {
		options.Quick = false // only a full run tells which fixes need a decision
	}
	found := slices.DeleteFunc(lint.Run(file, options).Findings, func(f lint.Finding) bool {
		return f.Check != p.Check || f.Level != p.Level || p.Line > 0 && f.Line != p.Line || p.Index >= len(f.Fixes)
	})
	switch {
	case len(found) == 0:
		return nil, errors.New("that finding is gone")
	case p.Index < 0:
		return offerOf(lint.Propose(file, options, lint.Ignore(file, found[0])), nil)
	case p.Line == 0:
		return offerOfRepair(lint.FixAll(file, options, found))
	}
	return offerOf(lint.Propose(file, options, found[0].Fixes[p.Index]), nil)
}

func fixSafe(p lintParams) (any, error) {
	options, err := p.options()
	if err != nil {
		return nil, err
	}
	proposal, _ := lint.FixSafe(p.File.file(), options)
	return offerOf(proposal, nil)
}

func repair(p lintParams) (any, error) {
	options, err := p.options()
	if err != nil {
		return nil, err
	}
	return offerOfRepair(lint.Repair(p.File.file(), options, false))
}

func offerOfRepair(repaired lint.Repaired) (any, error) {
	if len(repaired.Left) > 0 {
		repaired.Caveats = append(repaired.Caveats, fmt.Sprintf("Errors left for your decision, in Problems: %d.", len(repaired.Left)))
	}
	blob = []byte(repaired.File.Text())
	return offer{Proposal: repaired.Proposal, Made: repaired.Made}, nil
}

func format(p lintParams) (any, error) {
	options, err := p.options()
	if err != nil {
		return nil, err
	}
	return offerOf(lint.Format(p.File.file(), options))
}

func propose(p struct {
	File handle
	policy.Request
}) (any, error) {
	return offerOf(policy.Propose(p.File.file(), p.Request))
}

func template(form policy.Form) (any, error) { return offerOf(policy.New(form)) }

// colours fills the blob with four 32-bit numbers for each stretch: line, from, to
// and colour. What no crawler reads stays plain.
func colours(p struct{ File handle }) (any, error) {
	file := p.File.file()
	for l := range file.Lines() {
		if l.Start >= robots.SizeLimit {
			break
		}
		columns := columnsOf(file, l)
		for span, colour := range assist.Colours(file, l) {
			for _, n := range [...]int{l.Number, columns.at(span.Start), columns.at(span.End), int(colour)} {
				blob = binary.LittleEndian.AppendUint32(blob, uint32(n))
			}
		}
	}
	return object{"names": assist.ColourNames()}, nil
}

func describe(p struct {
	File         handle
	Line, Column int
}) (any, error) {
	file := p.File.file()
	if p.Line > file.LineCount() {
		return nil, nil
	}
	l := file.Line(p.Line)
	span, sentences := assist.Describe(file, l, l.Start+offsetAt(file.Slice(l.Span), p.Column))
	if sentences == nil {
		return nil, nil
	}
	columns := columnsOf(file, l)
	return object{"from": columns.at(span.Start), "to": columns.at(span.End), "sentences": sentences}, nil
}

func complete(p struct{ Text, After string }) (any, error) {
	typed, options := assist.Complete(p.Text)
	replaced := units(p.After[:assist.Replaced(p.Text, p.After)])
	return object{"typed": typed, "replaced": replaced, "options": append([]assist.Completion{}, options...)}, nil
}

func kindOf(p struct {
	Name  string
	Start []byte
}) (any, error) {
	return assist.KindOf(p.Name, p.Start), nil
}
