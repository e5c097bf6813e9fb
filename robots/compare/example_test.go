package compare_test

import (
	"fmt"

	"github.com/robotslab/robotslab/robots"
	"github.com/robotslab/robotslab/robots/compare"
)

func ExampleFiles() {
	live := robots.Parse([]byte("User-agent: *\nDisallow: /admin/\n"))
	draft := robots.Parse([]byte("User-agent: *\nDisallow: /admin/\n\nUser-agent: GPTBot\nDisallow: /blog/\n"))
	for _, change := range compare.Files(live, draft).Changes {
		fmt.Println(change)
	}
	// Output:
	// GPTBot will now be blocked from everything under `/blog/`.
	// GPTBot will now be allowed to fetch everything under `/admin/`.
}
