package service

import (
	"strings"
	"unicode/utf16"

	"github.com/robotslab/robotslab/robots"
)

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
