package policy

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/robotslab/robotslab/robots"
	"github.com/robotslab/robotslab/robots/agent"
	"github.com/robotslab/robotslab/robots/compare"
	"github.com/robotslab/robotslab/robots/edit"
	"github.com/robotslab/robotslab/robots/internal/order"
	"github.com/robotslab/robotslab/robots/internal/platform"
)

// A Form says what a new file should do. Empty entries are passed over.
type Form struct {
	Template string   `json:"template"`
	Crawlers []string `json:"crawlers"` // for OnlyChosen
	Closed   []string `json:"closed"`   // folders, paths, patterns or URLs
	Open     []string `json:"open"`     // exceptions to those
	Sitemaps []string `json:"sitemaps"`
	Delay    string   `json:"delay"`  // seconds
	Params   []string `json:"params"` // tracking parameters, for Clean-param
	Block    []string `json:"block"`  // purposes to shut out, such as "ai-training"
}

// New writes a file. An error names the entry that it cannot use.
func New(form Form) (edit.Proposal, error) {
	d, err := form.read()
	if err != nil {
		return edit.Proposal{}, err
	}
	file, err := d.write()
	if err != nil {
		return edit.Proposal{}, err
	}
	gate, err := edit.Exactly(robots.Parse(nil), d.intent(file))
	if err != nil {
		return edit.Proposal{}, err
	}
	gate.Try(file)
	d.noteBlockedAssets(file, form.Template)
	p, err := gate.Proposal()
	described := &p
	if refusal := new(edit.Refusal); errors.As(err, &refusal) && refusal.Nearest != nil {
		described = refusal.Nearest
	}
	// Against an empty file, the effects would only repeat the form.
	described.Effects, described.Caveats = []string{}, append(described.Caveats, d.caveats...)
	return p, err
}

func (d *design) noteBlockedAssets(file *robots.File, template string) {
	for _, p := range platform.All() {
		if i := slices.IndexFunc(p.Assets, func(url string) bool { return !file.For("Googlebot").Allowed(url) }); i >= 0 && p.Name == template {
			d.caveats = append(d.caveats, fmt.Sprintf("This blocks files such as `%s`, which search engines need to render your pages.", p.Assets[i]))
		}
	}
}

// A design is a form that has been read.
type design struct {
	rules    []rule
	chosen   []robots.Crawler // nil when the rules are for *
	blocked  []robots.Crawler // shut out by name
	heading  string           // of their group
	delay    string
	params   []string
	sitemaps []string
	caveats  []string
}

func (form Form) read() (d design, err error) {
	i := slices.IndexFunc(Templates(), func(t Template) bool { return t.Name == form.Template })
	if i < 0 {
		return d, fmt.Errorf("unknown template %q", form.Template)
	}
	if d.rules, err = form.rules(Templates()[i]); err != nil {
		return d, err
	}
	if d.sitemaps, err = sitemapsOf(form.Sitemaps); err != nil {
		return d, err
	}
	d.params = ParamNames(form.Params...)
	d.delay = strings.ReplaceAll(strings.TrimSpace(withoutField(form.Delay, robots.CrawlDelay)), ",", ".")
	if _, ok := robots.ParseDelay(d.delay); !ok && d.delay != "" {
		return d, fmt.Errorf("the delay %q is not a number of seconds", robots.Shorten(form.Delay))
	}
	return d, d.readCrawlers(form)
}

func (form Form) rules(template Template) (rules []rule, err error) {
	open, err := patternsOf(form.Open, robots.Allow)
	if err != nil {
		return nil, err
	}
	closed, err := patternsOf(form.Closed, robots.Disallow)
	if err != nil {
		return nil, err
	}
	for _, pattern := range closed {
		if slices.Contains(open, pattern) {
			return nil, fmt.Errorf("`%s` is both closed and an exception", robots.Shorten(pattern))
		}
	}
	// What the user asks for replaces the template's rule for that path.
	for i, patterns := range [][]string{open, closed, template.open, template.closed} {
		for _, pattern := range patterns {
			if !slices.ContainsFunc(rules, func(r rule) bool { return r.pattern == pattern }) {
				rules = append(rules, rule{i%2 == 0, pattern})
			}
		}
	}
	return rules, nil
}

func (d *design) readCrawlers(form Form) (err error) {
	if d.blocked, err = agent.Resolve(linesIn(form.Block)...); err != nil {
		return err
	}
	d.heading = shutOutHeading + strings.Join(linesIn(form.Block), ", ")
	if form.Template == OnlyChosen {
		if d.chosen, err = agent.Resolve(linesIn(form.Crawlers)...); err != nil {
			return err
		} else if d.chosen == nil || includes(d.chosen, "*") {
			return errors.New("choose at least one crawler, by its name")
		}
		if both := without(d.chosen, without(d.chosen, d.blocked)); both != nil {
			d.caveats = append(d.caveats, fmt.Sprintf("Chosen, and so let in though its purpose is blocked: %s.", strings.Join(tokens(both), ", ")))
		}
	}
	if form.Template == OnlyChosen || form.Template == BlockAll {
		// The group for * shuts out the rest.
		hasOpening := d.chosen == nil && len(d.rules) > 1
		d.blocked = without(only(robots.Crawlers(), func(c robots.Crawler) bool {
			return c.IgnoresStar || includes(d.blocked, c.Token) && (hasOpening || includes(d.chosen, c.Fallback))
		}), d.chosen)
		d.heading = noStarHeading
	}
	return checkNames(union(d.chosen, d.blocked))
}

func (d *design) write() (*robots.File, error) {
	main, lines := d.chosen, []string{"Disallow:"}
	if main == nil {
		main = []robots.Crawler{robots.LookupCrawler("*")}
	}
	if d.rules != nil {
		lines = linesOf(inAgreedOrder(reconciled(slices.Clone(d.rules))))
	}
	if d.delay != "" && !slices.ContainsFunc(main, func(c robots.Crawler) bool { return c.Delay != robots.Unsupported }) {
		d.delay, d.caveats = "", append(d.caveats, "The crawl delay is left out, since none of these crawlers honours one.")
	} else if d.delay != "" {
		lines = append(lines, "Crawl-delay: "+d.delay)
	}
	groups := [][]string{append(agentLines(main), lines...)}
	if d.chosen != nil {
		groups = append(groups, []string{"User-agent: *", "Disallow: /"})
	}
	if d.blocked != nil {
		groups = append(groups, slices.Concat([]string{d.heading}, agentLines(d.blocked), []string{"Disallow: /"}))
	}
	tail, err := d.globalLines(parseGroups(groups).For("YandexBot"))
	if tail != nil {
		groups = append(groups, tail)
	}
	return parseGroups(groups), err
}

func parseGroups(groups [][]string) *robots.File {
	texts := make([]string, len(groups))
	for i, lines := range groups {
		texts[i] = strings.Join(lines, "\n") + "\n"
	}
	return robots.Parse([]byte(strings.Join(texts, "\n")))
}

func (d *design) globalLines(yandex *robots.Rules) (lines []string, err error) {
	d.params = slices.DeleteFunc(d.params, func(name string) bool {
		isBlocked := yandex.Allowed("/") && !yandex.Allowed("/?"+name+"=1")
		if isBlocked {
			d.caveats = append(d.caveats, fmt.Sprintf("`%s` gets no Clean-param, since a rule blocks its URLs and Yandex cannot fold those.", robots.Shorten(name)))
		}
		return isBlocked
	})
	values, err := robots.CleanParamValues(d.params, "")
	for _, value := range values {
		lines = append(lines, "Clean-param: "+value)
	}
	for _, address := range d.sitemaps {
		lines = append(lines, "Sitemap: "+address)
	}
	return lines, err
}

// intent says what the design means, starting from an empty file. It takes from the
// written file only who falls back to a chosen crawler's group, and tells the user.
func (d *design) intent(file *robots.File) edit.Intent {
	everyone := robots.Audience(file)
	admitted := only(everyone, func(c robots.Crawler) bool { return file.ForCrawler(c).Choice().Name == "*" })
	// Yandex's names also reach the other versions of a robot.
	shutOut := only(everyone, func(c robots.Crawler) bool {
		name := file.ForCrawler(c).Choice().Name
		return includes(d.blocked, c.Token) || name != "" && includes(d.blocked, name)
	})
	if d.chosen != nil {
		followers := without(only(everyone, func(c robots.Crawler) bool {
			name := file.ForCrawler(c).Choice().Name
			return name != "" && includes(d.chosen, name)
		}), d.chosen)
		if running := only(followers, func(c robots.Crawler) bool { return !c.Retired }); running != nil {
			d.caveats = append(d.caveats, fmt.Sprintf("These get in too, since they follow a chosen crawler's group: %s.", strings.Join(tokens(running), ", ")))
		}
		admitted = union(d.chosen, followers)
		shutOut = without(everyone, admitted)
	}
	intent := edit.Intent{Wishes: []edit.Wish{{Crawlers: shutOut, Region: edit.WholeSite, Verdict: edit.Blocked}}}
	for _, r := range order.By(slices.Clone(d.rules), func(a, b rule) int { return a.strength() - b.strength() }) {
		wish := edit.Wish{Crawlers: admitted, Region: edit.Matching(r.pattern), Verdict: edit.Blocked}
		if r.allow {
			wish.Verdict = edit.Allowed
		}
		intent.Wishes = append(intent.Wishes, wish)
	}
	for _, name := range d.params {
		intent.Fields = append(intent.Fields, addedCleanParam(name, ""))
	}
	for _, address := range d.sitemaps {
		intent.Fields = append(intent.Fields, compare.FieldChange{Field: robots.Sitemap.String(), Added: address})
	}
	if seconds, present := robots.ParseDelay(d.delay); present {
		intent.Fields = append(intent.Fields, compare.FieldChange{Field: robots.CrawlDelay.String(), Added: strconv.FormatFloat(seconds, 'f', -1, 64)})
	}
	return intent
}
