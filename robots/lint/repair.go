package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotslab/robotslab/robots"
	"github.com/robotslab/robotslab/robots/edit"
)

// A Repaired file is what [Repair] proposes.
type Repaired struct {
	edit.Proposal
	Made []string  // a sentence for each kind of fix that was made
	Left []Finding // the errors that remain, on the lines of the repaired file
}

// Repair makes the likeliest fix of every error, until none has one. That guesses what
// the author meant, so it leaves an error for a decision when the guess is unsure, or
// runs one of the [compare.Prover.Risks]. With takeRisks it makes the second kind too.
func Repair(file *robots.File, options Options, takeRisks bool) Repaired {
	const rounds = 8 // one line can hide several mistakes, each behind the last
	original, gate, quick := file, edit.Repairing(file), options
	quick.Quick = true
	var made tally
	for range rounds {
		next, fixed := repairOnce(gate, file, Run(file, quick).Findings, takeRisks)
		if fixed == nil {
			break
		}
		for _, f := range fixed {
			made.add(f, file)
		}
		file = next
	}
	findings, proposal := Run(file, options).Findings, edit.Review(original, file, options.dialects()...)
	proposal.Caveats = append(proposal.Caveats, newlyBlockedKeyURLs(original, findings)...)
	return Repaired{proposal, made.sentences(), slices.DeleteFunc(findings, func(f Finding) bool { return f.Level < Error })}
}

// newlyBlockedKeyURLs returns the messages about assets and sitemaps that the original file did not earn.
func newlyBlockedKeyURLs(original *robots.File, findings []Finding) (messages []string) {
	facts := factsOf(original, "")
	for _, check := range keyURLChecks {
		now := slices.DeleteFunc(slices.Clone(findings), func(f Finding) bool { return f.Check != check.Name || f.Level != Warning })
		if len(now) > 0 && len(facts.run(check)) < len(now) {
			messages = append(messages, "After this repair: "+now[0].Message)
		}
	}
	return messages
}

// FixAll makes the likeliest fix of each of some findings. It leaves those that need a
// decision, unless all do: then asking for them all is that decision.
func FixAll(file *robots.File, options Options, findings []Finding) Repaired {
	waits := func(f Finding) bool { return f.Decision != "" }
	chosen := slices.DeleteFunc(slices.Clone(findings), waits)
	left := slices.DeleteFunc(slices.Clone(findings), func(f Finding) bool { return !waits(f) })
	isDecision := len(chosen) == 0
	if isDecision {
		chosen, left = left, nil
	}
	var made tally
	var fixes []Fix
	for _, f := range chosen {
		made.add(f, file)
		fixes = append(fixes, f.Fixes[0])
	}
	proposal := Propose(file, options, fixes...)
	if isDecision && len(chosen) > 0 {
		proposal.Warnings = append(proposal.Warnings, "Each of these lines needs your decision. "+chosen[0].Decision)
	}
	return Repaired{proposal, made.sentences(), left}
}

// repairOnce makes one fix on each line where the gate lets it, and gives the other errors their Decision.
func repairOnce(gate *edit.Gate, file *robots.File, findings []Finding, takeRisks bool) (*robots.File, []Finding) {
	for {
		open, fixes := openErrors(file, findings)
		batch := edit.Batch{File: file}
		if takeRisks {
			batch = edit.TakeAll(file, editsOf(fixes))
		} else if open != nil {
			batch = gate.Take(file, editsOf(fixes))
		}
		holdsName := false
		for i, faults := range batch.Faults {
			open[i].Decision = strings.Join(faults, " ")
			holdsName = holdsName || open[i].agent
		}
		if holdsName { // the lines below it must wait too
			continue
		}
		var fixed []Finding
		for _, i := range batch.Taken {
			fixed = append(fixed, *open[i])
		}
		return batch.File, fixed
	}
}

// openErrors returns the errors that wait for no decision, and their likeliest fixes.
func openErrors(file *robots.File, findings []Finding) (open []*Finding, fixes []Fix) {
	heldName, reached := 0, 0 // a User-agent line that waits, and how far its group is known to go
	for i := range findings {
		f := &findings[i]
		if f.Level < Error || f.Fixes == nil {
			continue
		}
		if heldName > 0 && (f.agent || startsGroupBetween(file, reached, f.Line)) {
			heldName = 0
		}
		switch {
		case f.Decision != "" && f.agent:
			heldName = f.Line
		case f.Decision == "" && heldName > 0:
			f.Decision = fmt.Sprintf("Whom this line is for depends on line %d.", heldName)
		case f.Decision == "":
			open, fixes = append(open, f), append(fixes, f.Fixes[0])
		}
		reached = f.Line
	}
	return open, fixes
}

// startsGroupBetween reports whether a User-agent line follows a rule, from one line up to another.
func startsGroupBetween(file *robots.File, from, to int) bool {
	afterRule := false
	for number := from; number <= to; number++ {
		kind := file.Line(number).Kind
		if kind == robots.UserAgent && afterRule {
			return true
		}
		afterRule = afterRule || kind.IsRule() || kind == robots.Unknown || kind == robots.Unreadable
	}
	return false
}

// A tally counts the fixes that were made, by kind.
type tally []struct {
	check, title, example, assumes string
	count                          int
}

func (t *tally) add(f Finding, file *robots.File) {
	// A title that quotes the new text is one of a kind with those that quote another.
	title, _, _ := strings.Cut(f.Fixes[0].Title, "`")
	for i, kind := range *t {
		if kind.check == f.Check && strings.HasPrefix(kind.title, title) {
			(*t)[i].count++
			return
		}
	}
	*t = append(*t, tally{{f.Check, f.Fixes[0].Title, file.Quote(f.Line), f.assumes, 1}}...)
}

func (t tally) sentences() []string {
	sentences := []string{}
	for _, kind := range t {
		sentence := fmt.Sprintf("%s, in `%s`.", kind.title, kind.example)
		if kind.check == "utf-16" {
			sentence = kind.title + "."
		}
		if kind.count > 1 {
			sentence += fmt.Sprintf(" Likewise on %d more (%s).", kind.count-1, kind.check)
		}
		sentences = append(sentences, strings.TrimSpace(sentence+" "+kind.assumes))
	}
	return sentences
}
