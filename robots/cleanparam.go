package robots

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// maxCleanParamLength is the longest Clean-param value that Yandex's help allows.
const maxCleanParamLength = 500

// A CleanParamRule is one Clean-param line: query parameters that Yandex drops from
// the URLs under a prefix, so that their variants count as one page.
type CleanParamRule struct {
	Names  []string
	Prefix string // a pattern that may hold *; empty for the whole site
	Line   int
}

// ParseCleanParam reads the value of a Clean-param line. Yandex drops the whole
// line where this returns an error.
func ParseCleanParam(value string) (CleanParamRule, error) {
	names, prefix, _ := strings.Cut(strings.ReplaceAll(value, "\t", " "), " ")
	prefix = strings.TrimLeft(prefix, " ")
	switch {
	case strings.Trim(names, "&") == "":
		return CleanParamRule{}, errors.New("it names no parameter")
	case len(value) > maxCleanParamLength:
		return CleanParamRule{}, fmt.Errorf("it is over %d characters long", maxCleanParamLength)
	case strings.Contains(names, "&&"):
		return CleanParamRule{}, errors.New("it has `&&` between two names")
	}
	if c, found := firstOutside(names, "+-=_&%[]{}():."); found {
		return CleanParamRule{}, fmt.Errorf("a parameter name cannot hold `%c`", c)
	}
	if c, found := firstOutside(prefix, ".-/*_,;:%"); found {
		return CleanParamRule{}, fmt.Errorf("its path cannot hold `%c`", c)
	}
	return CleanParamRule{Names: strings.Split(strings.Trim(names, "&"), "&"), Prefix: prefix}, nil
}

// firstOutside finds a character that is no ASCII letter or digit and not in extra.
func firstOutside(s, extra string) (rune, bool) {
	for _, c := range s {
		if c >= 0x80 || !isLetter(byte(c)) && !isDigit(byte(c)) && !strings.ContainsRune(extra, c) {
			return c, true
		}
	}
	return 0, false
}

// String returns the rule as the value of a Clean-param line.
func (c CleanParamRule) String() string {
	return strings.TrimSpace(strings.Join(c.Names, "&") + " " + c.Prefix)
}

// CleanParamRules are the valid Clean-param lines of a file.
type CleanParamRules struct {
	Lines    []CleanParamRule
	prefixes map[string][]string // by parameter
}

// CleanParamRules returns the valid Clean-param lines. Each holds for all of Yandex's
// robots, whichever group it stands in.
func (f *File) CleanParamRules() CleanParamRules {
	all := CleanParamRules{prefixes: map[string][]string{}}
	for line := range f.Lines(CleanParam) {
		if c, err := ParseCleanParam(f.Slice(line.Value)); err == nil {
			c.Line = line.Number
			all.Lines = append(all.Lines, c)
			for _, name := range c.Names {
				all.prefixes[name] = append(all.prefixes[name], c.Prefix)
			}
		}
	}
	return all
}

// Drops reports whether Yandex drops a parameter from a path, given without its query.
func (all CleanParamRules) Drops(name, path string) bool {
	return slices.ContainsFunc(all.prefixes[name], func(prefix string) bool { return matchPattern(prefix, false, path) })
}

// Fold returns the address that Yandex folds a path and query into. The other
// parameters keep their order. It changes no verdict: a blocked URL stays blocked.
func (all CleanParamRules) Fold(full string) string {
	path, query, _ := strings.Cut(full, "?")
	if query == "" {
		return full
	}
	var kept []string
	dropped := false
	for pair := range strings.SplitSeq(query, "&") {
		name, _, _ := strings.Cut(pair, "=")
		if all.Drops(name, path) {
			dropped = true
		} else if pair != "" {
			kept = append(kept, pair)
		}
	}
	switch {
	case !dropped:
		return full
	case kept == nil:
		return path
	}
	return path + "?" + strings.Join(kept, "&")
}

// CleanParamValues returns the values of as few valid Clean-param lines as can
// hold these names under one prefix.
func CleanParamValues(names []string, prefix string) ([]string, error) {
	var values []string
	for len(names) > 0 {
		n, length := 1, len(names[0])+1+len(prefix)
		for ; n < len(names) && length+1+len(names[n]) <= maxCleanParamLength-len("Clean-param: "); n++ {
			length += 1 + len(names[n])
		}
		value := CleanParamRule{Names: names[:n], Prefix: prefix}.String()
		if parsed, err := ParseCleanParam(value); err != nil {
			return nil, fmt.Errorf("`%s` is no valid Clean-param: %w", Shorten(value), err)
		} else if !slices.Equal(parsed.Names, names[:n]) || parsed.Prefix != prefix {
			return nil, fmt.Errorf("`%s` is no valid Clean-param: a name holds a space or `&`", Shorten(value))
		}
		values, names = append(values, value), names[n:]
	}
	return values, nil
}
