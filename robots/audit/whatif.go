package audit

import (
	"fmt"
	"strconv"

	"github.com/robotslab/robotslab/robots"
)

// A WhatIf is a question about a file as it is not: read in one dialect by all, or served
// with another status. Whatever is judged under one must say so.
type WhatIf struct {
	Dialect *robots.Dialect // nil for each crawler's own
	Status  int             // 200 for none; see [robots.NoAnswer]
}

// AsServed is no what-if at all.
var AsServed = WhatIf{Status: 200}

// Rules returns a crawler's rules under the what-if.
func (w WhatIf) Rules(file *robots.File, c robots.Crawler) *robots.Rules {
	if w.Dialect != nil {
		c.Dialect = w.Dialect
	}
	return file.ForCrawler(c).WithStatus(w.Status)
}

// Answer returns the status in a word: "503" or "none".
func (w WhatIf) Answer() string {
	if w.Status == robots.NoAnswer {
		return "none"
	}
	return strconv.Itoa(w.Status)
}

// String says what is supposed, such as "dialect bing; server answer 503", or returns "".
func (w WhatIf) String() string {
	switch {
	case w == AsServed:
		return ""
	case w.Dialect == nil:
		return "server answer " + w.Answer()
	case w.Status == AsServed.Status:
		return "dialect " + w.Dialect.String()
	}
	return fmt.Sprintf("dialect %s; server answer %s", w.Dialect, w.Answer())
}
