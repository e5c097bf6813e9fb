//go:build js && wasm

package main

import (
	"strings"
	"unicode/utf16"

	"github.com/robotslab/robotslab/robots"
	"github.com/robotslab/robotslab/robots/agent"
	"github.com/robotslab/robotslab/robots/audit"
)

// A held file is one that JavaScript has a handle to.
type held struct {
	*robots.File
	chosen []*robots.Rules
}

var (
	files = []held{{}} // by handle; 0 is no file
	spare []int32      // handles that are free again
)

func keep(file *robots.File) int32 {
	if len(spare) == 0 {
		files, spare = append(files, held{}), append(spare, int32(len(files)))
	}
	handle := spare[len(spare)-1]
	files[handle], spare = held{File: file}, spare[:len(spare)-1]
	return handle
}

func release(handle int32) { files[handle], spare = held{}, append(spare, handle) }

// A handle stands for a file in a method's parameters.
type handle int32

func (h handle) file() *robots.File { return files[h].File }

// A viewpoint is whose rules are wanted.
type viewpoint struct {
	Agent, Dialect string
	Status         int
}

// dialectNamed returns nil for "".
func dialectNamed(name string) (*robots.Dialect, error) {
	if name == "" {
		return nil, nil
	}
	return robots.DialectNamed(name)
}

func (v viewpoint) whatIf() (audit.WhatIf, error) {
	dialect, err := dialectNamed(v.Dialect)
	return audit.WhatIf{Dialect: dialect, Status: v.Status}, err
}

// rules takes an empty agent for a crawler without a name.
func (v viewpoint) rules(file *robots.File) (*robots.Rules, error) {
	whatIf, err := v.whatIf()
	if err != nil {
		return nil, err
	}
	c, err := agent.One(v.Agent)
	if err != nil && v.Agent != "" {
		return nil, err
	}
	return whatIf.Rules(file, c), nil
}

// units returns the length of text in UTF-16, as JavaScript counts. The page shows
// each byte that is not UTF-8 as one unit, and Go reads it as one rune.
func units(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// offsetAt is the inverse of units.
func offsetAt(text string, n int) int {
	return len(text) - len(strings.TrimLeftFunc(text, func(r rune) bool {
		n -= utf16.RuneLen(r)
		return n >= 0
	}))
}

// A columns turns offsets in a line, in rising order, into UTF-16 units from its start.
type columns struct {
	text           string
	offset, column int
}

func columnsOf(file *robots.File, l robots.Line) columns {
	return columns{text: file.Text(), offset: l.Start}
}

func (c *columns) at(offset int) int {
	c.offset, c.column = offset, c.column+units(c.text[c.offset:offset])
	return c.column
}
