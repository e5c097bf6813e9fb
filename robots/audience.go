package robots

import "strings"

// Audience returns every crawler that the files can tell apart: the known ones,
// every other name in a file, and last "*", which stands for all the rest.
func Audience(files ...*File) []Crawler { return audience(files, nil) }

// Audience is like the function [Audience] when every crawler reads in this dialect.
func (d *Dialect) Audience(files ...*File) []Crawler {
	all := audience(files, d)
	for i := range all {
		all[i].Dialect = d
	}
	return all
}

func audience(files []*File, d *Dialect) []Crawler {
	all := Crawlers()
	seen := map[string]bool{"": true, "*": true}
	for _, c := range all {
		seen[toLower(c.Token)] = true
	}
	add := func(c Crawler) {
		if key := toLower(c.Token); !seen[key] {
			seen[key] = true
			all = append(all, c)
		}
	}
	// A crawler named Foo obeys the groups for both "Foo Bar" and "Foo Baz", and so
	// differs from each. With only one of them in the file, that name stands for it.
	longerName := map[string]string{}
	for _, f := range files {
		r := f.read(Google) // it sees every User-agent line that another current dialect does
		for _, a := range r.agents {
			value := r.value(a.line)
			c := CrawlerNamedBy(value)
			add(c)
			if d == Google {
				add(LookupCrawler(leading(value, isTokenByte)))
			}
			for _, start := range firstWords(c.Token) {
				if other, found := longerName[toLower(start)]; found && !equalFold(other, c.Token) {
					add(CrawlerNamedBy(start))
				}
				longerName[toLower(start)] = c.Token
			}
		}
	}
	return append(all, LookupCrawler("*"))
}

// firstWords returns "a" and "a b" for "a b c".
func firstWords(name string) (starts []string) {
	const most = 8
	for i := 1; i < len(name) && len(starts) < most; i++ {
		if isNameByte(name[i-1]) && !isNameByte(name[i]) {
			starts = append(starts, name[:i])
		}
	}
	return starts
}

// CrawlerNamedBy returns the crawler that the value of a User-agent line names
// under the standard. Its token is empty when the value starts with no name.
func CrawlerNamedBy(value string) Crawler {
	if c := known(value); c != nil {
		return *c
	}
	name := value
	if end := strings.IndexAny(value, "/;(,*"); end >= 0 && value != "*" {
		name = strings.TrimRight(value[:end], " \t")
	}
	if c := LookupCrawler(name); equalFold(c.Token, name) {
		return c
	}
	return LookupCrawler(leading(value, isNameByte))
}
