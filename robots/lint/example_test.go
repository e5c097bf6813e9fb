package lint_test

import (
	"fmt"

	"github.com/robotslab/robotslab/robots"
	"github.com/robotslab/robotslab/robots/lint"
)

func ExampleRun() {
	file := robots.Parse([]byte("User-agent: bingbot\nDisallow /admin/\nSitemap: https://example.com/sitemap.xml\n"))
	for _, finding := range lint.Run(file, lint.Options{}).Findings {
		fmt.Println(finding.Line, finding.Level, finding.Check)
		fmt.Println(lint.Effects(file, lint.Apply(file, finding.Fixes[0])))
	}
	// Output:
	// 2 error missing-colon
	// [bingbot will now be blocked from everything under `/admin/`.]
}
