package main

import (
	"fmt"
	"strings"

	"github.com/robotslab/robotslab/robots/lint"
	"github.com/robotslab/robotslab/robots/pagetags"
)

type explainCommand struct {
	Check string `arg:"" optional:"" help:"A check's name, such as star-rules-lost."`
}

func (cmd *explainCommand) Run(c *console) error {
	if cmd.Check == "" {
		rows := [][]string{{"CHECK", "LEVEL", "ABOUT"}}
		for _, theme := range lint.Themes() {
			for _, check := range theme.Checks {
				rows = append(rows, []string{check.Name, check.Level.String(), theme.Title})
			}
		}
		for _, check := range pagetags.Checks() {
			rows = append(rows, []string{check.Name, check.Level.String(), "Page tags"})
		}
		c.table(rows)
		return nil
	}
	check, err := lint.CheckNamed(cmd.Check)
	for _, tag := range pagetags.Checks() {
		if tag.Name == cmd.Check {
			check, err = lint.Check{Name: tag.Name, Level: tag.Level, Help: tag.Help, Bad: tag.Bad, Good: tag.Good}, nil
		}
	}
	if err != nil {
		return err
	}
	indent := strings.NewReplacer("\n", "\n    ")
	_, err = fmt.Fprintf(c.out, "%s (%s)\n\n%s\n\nBad:\n\n    %s\n\nGood:\n\n    %s\n", check.Name, check.Level, check.Help, indent.Replace(check.Bad), indent.Replace(check.Good))
	return err
}
