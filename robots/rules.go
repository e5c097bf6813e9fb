package robots

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// A Rule is an Allow or Disallow line as a dialect understands it.
type Rule struct {
	// Pattern is the path in the dialect's spelling, without a final $.
	// Each * in it is a wildcard.
	Pattern string
	// Line is the number of the rule's line, or 0 for a rule that the dialect adds.
	Line int
	rank int32 // the highest wins; of equals, the earliest

	Allow    bool
	Anchored bool // the pattern must reach the end of the path
	Implied  bool // the dialect derived this rule, and the line does not spell it out
}

// theFileItself lets a crawler fetch /robots.txt, whatever the other rules say.
var theFileItself = Rule{Pattern: "/robots.txt", rank: 1<<31 - 1, Allow: true, Anchored: true, Implied: true}

// OverrideLine is the Line of a rule that [Rules.Override] adds.
const OverrideLine = -1

// Rules are the rules of one file that one crawler obeys.
type Rules struct {
	file    *File
	reading *reading
	crawler Crawler
	name    string  // the name under which the crawler found its groups
	agents  []agent // one for each of those groups
	outcome Outcome // of fetching the file
	variant uint32  // 0 for the rules as the file has them; see Key

	compileOnce sync.Once
	rules       []Rule // in file order

	checks    atomic.Int32
	indexOnce sync.Once
	index     atomic.Pointer[index]
}

// For returns the rules for an agent: a token in any case, or a whole
// User-Agent header. A known crawler gets its own dialect and fallbacks, and
// any other name is judged by RFC 9309.
func (f *File) For(agent string) *Rules { return f.ForCrawler(LookupCrawler(agent)) }

// ForCrawler returns the rules for a crawler. To read the file in another
// dialect, change the crawler's Dialect first.
func (f *File) ForCrawler(c Crawler) *Rules {
	if c.Dialect == nil {
		c.Dialect = RFC9309
	}
	r := &Rules{file: f, reading: f.read(c.Dialect), crawler: c}
	r.name, r.agents = r.reading.choose(&r.crawler)
	return r
}

// Crawler returns the crawler that these rules are for.
func (r *Rules) Crawler() Crawler { return r.crawler }

// Dialect returns the dialect in which the file was read.
func (r *Rules) Dialect() *Dialect { return r.reading.dialect }

// File returns the file that these rules come from.
func (r *Rules) File() *File { return r.file }

// List returns the rules in file order. The caller must not change them.
func (r *Rules) List() []Rule {
	r.compileOnce.Do(r.compile)
	return r.rules
}

// Ranked returns the rules from strongest to weakest: the first that matches a
// path decides it. The caller must not change them.
func (r *Rules) Ranked() []Rule { return r.indexed().rules }

// Keep returns only the rules that pass the test, to ask what the others add.
func (r *Rules) Keep(test func(Rule) bool) *Rules {
	return r.with(slices.DeleteFunc(slices.Clone(r.List()), func(rule Rule) bool { return !test(rule) }))
}

// FirstMatch returns the same rules as a parser would rank them that takes the
// first match in the file.
func (r *Rules) FirstMatch() *Rules {
	rules := slices.Clone(r.List())
	for i := range rules {
		rules[i].rank = 0
	}
	return r.with(rules)
}

// Override returns these rules and one more, which outranks them all. The value
// is as on a rule's line, and means only what it says: index.html opens no folder.
func (r *Rules) Override(value string, allow bool) *Rules {
	rec, rank := record{kind: Disallow}, int32(0)
	if allow {
		rec.kind = Allow
	}
	for _, rule := range r.List() {
		if rule != theFileItself {
			rank = max(rank, rule.rank+1)
		}
	}
	added := r.reading.dialect.appendRules(nil, &rec, value, OverrideLine)
	if r.reading.dialect.indexPages {
		added = added[:min(len(added), 1)]
	}
	for i := range added {
		added[i].rank = rank
	}
	return r.with(append(added, r.List()...))
}

var variants atomic.Uint32

func (r *Rules) with(rules []Rule) *Rules {
	other := &Rules{file: r.file, reading: r.reading, crawler: r.crawler, name: r.name, agents: r.agents, outcome: r.outcome}
	other.compileOnce.Do(func() { other.rules = rules })
	other.variant = variants.Add(1)
	other.checks.Store(1) // the first check would go back to the file's lines
	return other
}

func (r *Rules) compile() { r.rules = r.collect(make([]Rule, 0, r.lineCount()), "") }

// tooMany reports whether the crawler has more rules than its dialect takes.
func (r *Rules) tooMany() bool {
	limit := r.reading.dialect.ruleLimit
	if limit == 0 || r.lineCount() <= limit {
		return false
	}
	for _, a := range r.agents {
		for _, rec := range r.reading.records[a.line:a.groupEnd] {
			if rec.kind.IsRule() {
				limit--
			}
		}
	}
	return limit < 0
}

func (r *Rules) lineCount() (lines int) {
	for _, a := range r.agents {
		lines += int(a.groupEnd - a.line)
	}
	return lines
}

// collect appends the rules of the crawler's groups. Given a path, it may leave
// out rules that cannot match it.
func (r *Rules) collect(rules []Rule, path string) []Rule {
	d, text, records := r.reading.dialect, r.reading.text, r.reading.records
	if r.tooMany() {
		return rules
	}
	if d.exemptsItself {
		rules = append(rules, theFileItself)
	}
	for _, a := range r.agents {
		for i := a.line + 1; i < a.groupEnd; i++ {
			rec := &records[i]
			if !rec.kind.IsRule() {
				continue
			}
			if value := text[rec.value:rec.valueEnd]; !startsOtherwise(value, path) {
				rules = d.appendRules(rules, rec, value, int(i)+1)
			}
		}
	}
	return rules
}

// appendRules appends what one Allow or Disallow line means: usually one rule.
func (d *Dialect) appendRules(rules []Rule, rec *record, value string, line int) []Rule {
	kind, implied := rec.kind, value == ""
	if implied {
		if kind = d.emptyAllow; rec.kind == Disallow {
			kind = d.emptyDisallow
		}
		if value = "/"; kind == Blank {
			return rules
		}
	}
	if value[0] != '/' && value[0] != '*' {
		return rules
	}
	anchored := value[len(value)-1] == '$' && d.spelling != decodeAll
	if anchored {
		value = value[:len(value)-1]
	}
	if !rec.plain || d.spelling != asRequested && (d.spelling == decodeAll || strings.IndexByte(value, '$') >= 0) {
		value = d.spellPattern(value)
	}
	rules = append(rules, Rule{})
	rule := &rules[len(rules)-1]
	rule.Pattern, rule.Line, rule.Allow, rule.Anchored, rule.Implied = value, line, kind == Allow, anchored, implied
	rule.rank = d.rank(rule)
	if d.indexPages && kind == Allow || d.spelling == decodeUnreserved {
		return d.appendImplied(rules, *rule)
	}
	return rules
}

// appendImplied appends the rules that the dialect derives from a written one.
func (d *Dialect) appendImplied(rules []Rule, rule Rule) []Rule {
	written := rule.Pattern
	rule.Implied = true
	if d.spelling == decodeUnreserved {
		for _, rule.Pattern = range otherQuerySpellings(written) {
			rules = append(rules, rule)
		}
	} else if dir := strings.LastIndexByte(written, '/') + 1; dir > 0 && strings.HasPrefix(written[dir:], "index.htm") {
		rule.Pattern, rule.Anchored = written[:dir], true
		rule.rank = d.rank(&rule)
		rules = append(rules, rule)
	}
	return rules
}

func (d *Dialect) rank(rule *Rule) int32 {
	length := len(rule.Pattern)
	switch {
	case d.ranking == firstInFile:
		return 0
	case d.ranking == longestLiteral && rule.Pattern == "*" && !rule.Anchored:
		length = 1 // Yandex reads it as /*
	case d.ranking == longestLiteral:
		length -= strings.Count(rule.Pattern, "*")
	case rule.Anchored:
		length++
	}
	if rule.Allow {
		return int32(2*length + 1)
	}
	return int32(2 * length)
}

// overruled says why the file's rules do not count at all, or returns "".
func (r *Rules) overruled() string {
	d := r.reading.dialect
	switch {
	case r.outcome.Access != UseFile:
		return r.outcome.Text
	case r.reading.oversized:
		return fmt.Sprintf("The file is over %d KB, so %s ignores it and may fetch everything.", d.sizeLimit>>10, r.crawler.Token)
	case r.tooMany():
		return fmt.Sprintf("The file has over %d rules for %s, so it ignores them and may fetch everything.", d.ruleLimit, r.crawler.Token)
	}
	return ""
}
