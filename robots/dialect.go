package robots

import (
	"fmt"
	"slices"
	"strings"
)

// Limits that crawlers apply, in bytes unless the name says otherwise.
const (
	SizeLimit       = 500 << 10 // Google reads no further; Yandex gives up on a larger file
	LegacySizeLimit = 32 << 10  // the limit that Yandex once had
	GoogleLineLimit = 16663     // Google reads no further in a line
	YandexRuleLimit = 10000     // with more rules for one robot, Yandex gives up
)

// A Dialect is one way to read a robots.txt. It is only data: every dialect
// runs on the same parser and matcher.
type Dialect struct {
	name, summary string

	// Lines.
	forgiving bool // takes typos, longer field names, a missing colon and part of a BOM
	verbatim  bool // a BOM is text, and a line of spaces is not blank
	endsAtNUL bool // a line is a C string
	lineLimit int

	// Groups.
	parts      kindSet // what parts two User-agent lines
	blankEnds  bool    // a blank line ends a group
	firstGroup bool    // of several groups for one name, only the first counts
	names      nameMatch
	starDelay  bool // the Crawl-delay for * also reaches a crawler with its own group

	// Rules.
	ranking       ranking
	spelling      spelling
	rawNonASCII   bool // non-ASCII bytes in a rule are not escaped, so they match nothing
	emptyDisallow Kind // an empty rule stands for this kind of rule on "/"; Blank for none
	emptyAllow    Kind
	indexPages    bool // allowing /dir/index.html allows /dir/ too
	exemptsItself bool // /robots.txt is always allowed

	// The whole file.
	sizeLimit, ruleLimit int
	oversizedOpens       bool // past sizeLimit all is allowed; otherwise the rest is cut off
	statuses             []statusRow
}

// A ranking says which of the matching rules wins. Allow wins a tie in length.
type ranking uint8

const (
	longest        ranking = iota
	longestLiteral         // * and a final $ do not count
	firstInFile
)

var (
	ruleKinds = setOf(Allow, Disallow)
	anyField  = ^setOf(Blank, Comment, Unreadable, UserAgent)
	// Yandex's parser passes over text without a colon as if it were not there.
	anyLine = ^setOf(Unreadable, UserAgent)
)

// The dialects.
var (
	Google = &Dialect{
		name: "google", summary: "Google's open-source parser",
		forgiving: true, endsAtNUL: true, lineLimit: GoogleLineLimit,
		parts: ruleKinds, names: byLetters, indexPages: true,
		sizeLimit: SizeLimit, statuses: googleStatuses,
	}
	Bing = &Dialect{
		name: "bing", summary: "Bing's robots.txt tester",
		parts: anyField, starDelay: true,
		sizeLimit: SizeLimit, statuses: assumed(standardStatuses),
	}
	Yandex = &Dialect{
		name: "yandex", summary: "Yandex today",
		endsAtNUL: true, parts: anyLine, names: byFullName,
		ranking: longestLiteral, rawNonASCII: true, emptyDisallow: Allow,
		sizeLimit: SizeLimit, ruleLimit: YandexRuleLimit, oversizedOpens: true, statuses: yandexStatuses,
	}
	RFC9309 = &Dialect{
		name: "rfc9309", summary: "the standard, RFC 9309",
		parts: ruleKinds, spelling: decodeUnreserved, exemptsItself: true,
		sizeLimit: SizeLimit, statuses: standardStatuses,
	}
	Draft1996 = &Dialect{
		name: "draft1996", summary: "Python before May 2026, and other old parsers",
		verbatim: true, parts: setOf(Allow, Disallow, CrawlDelay, RequestRate),
		blankEnds: true, firstGroup: true, names: bySubstring,
		ranking: firstInFile, spelling: decodeAll, emptyDisallow: Allow, emptyAllow: Allow,
		statuses: draftStatuses,
	}
	YandexClassic = &Dialect{
		name: "yandex-classic", summary: "Yandex as older guides describe it",
		parts: anyLine, blankEnds: true, firstGroup: true, names: byFullName,
		ranking: firstInFile, rawNonASCII: true, emptyDisallow: Allow, emptyAllow: Disallow,
		sizeLimit: LegacySizeLimit, oversizedOpens: true, statuses: yandexStatuses,
	}
)

// CurrentDialects returns the dialects that today's crawlers use.
func CurrentDialects() []*Dialect { return []*Dialect{Google, Bing, Yandex, RFC9309} }

// Dialects returns every dialect.
func Dialects() []*Dialect { return append(CurrentDialects(), Draft1996, YandexClassic) }

// DialectNamed returns the dialect with this name, in any case.
func DialectNamed(name string) (*Dialect, error) {
	var names []string
	for _, d := range Dialects() {
		if equalFold(d.name, name) {
			return d, nil
		}
		names = append(names, d.name)
	}
	return nil, fmt.Errorf("unknown dialect %q: use one of %s", name, strings.Join(names, ", "))
}

// String returns the dialect's name, such as "rfc9309".
func (d *Dialect) String() string { return d.name }

// MarshalText returns the dialect's name.
func (d *Dialect) MarshalText() ([]byte, error) { return []byte(d.name), nil }

// Summary says in a few words whose reading this is.
func (d *Dialect) Summary() string { return d.summary }

// Read returns the kind that this dialect takes a line for, whatever the file's size.
func (d *Dialect) Read(f *File, line Line) Kind {
	return d.reread(f.text, line.Span, line.Number == 1).kind
}

// reread reads an odd line, or a part of one, in the dialect's own way.
func (d *Dialect) reread(text string, span Span, first bool) record {
	start := int32(span.Start)
	switch {
	case first && d.verbatim:
		span.Start = 0
	case span.Start == 0 && d.forgiving:
		span.Start = commonPrefix(text[:span.End], BOM)
	}
	if d.lineLimit > 0 {
		span.End = min(span.End, span.Start+d.lineLimit)
	}
	if nul := strings.IndexByte(text[span.Start:span.End], 0); nul >= 0 && d.endsAtNUL {
		span.End = span.Start + nul
	}
	var line Line
	line.split(text, span)
	kind := line.Kind
	if d.forgiving {
		kind = forgive(kind, text[line.Name.Start:line.Name.End], text[line.Value.Start:line.Value.End])
	}
	if d.verbatim && kind == Blank && span.Len() > 0 {
		kind = Comment
	}
	return record{start: start, value: int32(line.Value.Start), valueEnd: int32(line.Value.End), kind: kind, odd: true}
}

// googleSpellings are the beginnings by which Google knows a field's name.
var googleSpellings = []struct {
	kind     Kind
	prefixes []string
}{
	{UserAgent, []string{"user-agent", "useragent", "user agent"}},
	{Allow, []string{"allow"}},
	{Disallow, []string{"disallow", "dissallow", "dissalow", "disalow", "diasllow", "disallaw"}},
	{Sitemap, []string{"sitemap", "site-map"}},
}

func forgive(kind Kind, name, value string) Kind {
	twoWords := kind == Unreadable && value != "" && !strings.ContainsAny(value, " \t")
	if kind != Unknown && !twoWords {
		return kind
	}
	for _, field := range googleSpellings {
		if slices.ContainsFunc(field.prefixes, func(p string) bool { return hasPrefixFold(name, p) }) {
			return field.kind
		}
	}
	return kind
}
