package robots

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// A Decision is the verdict on one URL.
type Decision struct {
	Allowed bool `json:"allowed"`
	Line    int  `json:"line"` // of the deciding rule; 0 when no line decided
}

// Verdict returns "allowed" or "blocked".
func (d Decision) Verdict() string {
	if d.Allowed {
		return "allowed"
	}
	return "blocked"
}

// Allowed reports whether the crawler may fetch url, in any form that [ParseURL]
// reads. Text that is no URL is not allowed; [Rules.Decide] says why.
// A URL that is already in the form that the dialect compares costs no allocation.
func (r *Rules) Allowed(url string) bool {
	decision, _ := r.Decide(url)
	return decision.Allowed
}

// AllowedURL is like [Rules.Allowed] for a *url.URL. Prefer it to passing the URL's
// Path or RequestURI as text, where "" is no URL and "//a.com/b" names a host.
func (r *Rules) AllowedURL(u interface{ RequestURI() string }) bool {
	target := u.RequestURI()
	return strings.HasPrefix(target, "/") && r.Allowed("http://host"+target)
}

// Decide judges url and names the deciding line. The error is one of [ParseURL]'s.
func (r *Rules) Decide(url string) (Decision, error) {
	path, err := r.compared(url)
	if err != nil {
		return Decision{}, err
	}
	return r.DecideVerbatim(path), nil
}

// DecideURL judges a URL that [ParseURL] has read.
func (r *Rules) DecideURL(u URL) Decision {
	if d := r.reading.dialect; d.spelling != asRequested && !isPlainPath(u.Path) {
		return r.DecideVerbatim(d.Spell(u.Path))
	}
	return r.DecideVerbatim(u.Path)
}

func (r *Rules) compared(url string) (string, error) {
	_, _, path, err := splitURL(url)
	if err != nil || isPlainPath(path) {
		return path, err
	}
	path, err = requestPath(path)
	return r.reading.dialect.Spell(path), err
}

// An Explanation is a decision with its reasons. In its sentences, text from
// the file stands in backticks.
type Explanation struct {
	Decision
	Summary string          `json:"summary"` // "Blocked by line 7, `Disallow: /cart/`, in the group for `*`."
	Path    string          `json:"path"`    // as it was compared
	Group   Choice          `json:"group"`
	Beaten  []OverruledRule `json:"beaten"` // the other lines that match, strongest first; at most 20
	Note    string          `json:"note"`   // a quirk of the dialect that played a part
}

// An OverruledRule is a rule that matched a URL and lost.
type OverruledRule struct {
	Line   int    `json:"line"`
	Text   string `json:"text"`
	Reason string `json:"reason"`
}

const maxBeaten = 20

// Explain judges url and says why.
func (r *Rules) Explain(url string) (Explanation, error) {
	path, err := r.compared(url)
	if err != nil {
		return Explanation{}, err
	}
	return r.ExplainVerbatim(path), nil
}

// ExplainVerbatim judges a path and query exactly as given, and says why.
func (r *Rules) ExplainVerbatim(path string) Explanation {
	e := Explanation{Decision: r.DecideVerbatim(path), Path: path, Group: r.Choice(), Beaten: []OverruledRule{}}
	e.Summary = r.Describe(e.Decision)
	ranked := r.Ranked()
	first, _ := r.Match(path, 0)
	if first == len(ranked) {
		return e
	}
	winner := ranked[first]
	e.Note = r.noteOn(winner)
	seen := map[int]bool{winner.Line: true}
	for i, _ := r.Match(path, first+1); i < len(ranked) && len(e.Beaten) < maxBeaten; i, _ = r.Match(path, i+1) {
		if rule := ranked[i]; !seen[rule.Line] {
			seen[rule.Line] = true
			e.Beaten = append(e.Beaten, OverruledRule{rule.Line, r.file.Quote(rule.Line), r.whyBeaten(rule, winner)})
		}
	}
	return e
}

// Describe says in one sentence what a decision of these rules is and what made it.
func (r *Rules) Describe(d Decision) string {
	verdict := "Blocked"
	if d.Allowed {
		verdict = "Allowed"
	}
	switch overruled := r.overruled(); {
	case d.Allowed && r.outcome.Access == BlockAll:
		return "Allowed: it may always ask for /robots.txt again."
	case overruled != "":
		return verdict + ". " + overruled
	case d.Line > 0:
		return fmt.Sprintf("%s by line %d, `%s`, in the group for `%s`.", verdict, d.Line, r.file.Quote(d.Line), r.name)
	case r.name == "":
		return "Allowed: no group applies."
	}
	return fmt.Sprintf("Allowed: no rule in the group for `%s` blocks it.", r.name)
}

func (r *Rules) noteOn(winner Rule) string {
	if !winner.Implied || r.outcome.Access != UseFile {
		return ""
	}
	switch {
	case winner.Line == 0:
		return "The standard always allows /robots.txt itself."
	case r.reading.value(int32(winner.Line-1)) == "":
		kind := Disallow
		if winner.Allow {
			kind = Allow
		}
		return fmt.Sprintf("This dialect reads the empty rule as `%s: /`.", kind)
	case r.reading.dialect.indexPages:
		return "Google takes an Allow for index.html to allow its folder too."
	}
	return "In a query, the standard takes %3A for : and %2F for /."
}

func (r *Rules) whyBeaten(rule, winner Rule) string {
	switch {
	case winner.Line == 0:
		return "does not apply to /robots.txt"
	case rule.rank == winner.rank:
		return "comes later in the file"
	case rule.rank+1 == winner.rank && winner.Allow:
		return "is as long, and Allow wins a tie"
	case r.reading.dialect.ranking == longestLiteral:
		return "is shorter, not counting * and $"
	}
	return "is shorter"
}

// Quote returns a line without its comment, shortened to fit in a message.
// For a number below 1, which stands for no line, it returns "".
func (f *File) Quote(number int) string {
	if number < 1 {
		return ""
	}
	start := int(f.records[number-1].start)
	var line Line
	line.split(f.text, Span{start, lineEnd(f.text[:min(len(f.text), start+4*maxQuoted)], start)})
	return Shorten(f.Slice(line.Content()))
}

const maxQuoted = 120

// Shorten makes any text fit to quote in a message: valid UTF-8 of modest length.
func Shorten(s string) string {
	if len(s) > maxQuoted {
		end := maxQuoted
		for end > maxQuoted-utf8.UTFMax && !utf8.RuneStart(s[end]) {
			end--
		}
		s = s[:end] + "…"
	}
	return strings.ToValidUTF8(s, "\uFFFD")
}
