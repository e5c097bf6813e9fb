package service

import (
	"slices"

	"github.com/robotslab/robotslab/robots/agent"
	"github.com/robotslab/robotslab/robots/expect"
)

// An ExpectRequest has an expectations file.
type ExpectRequest struct {
	FileRequest
	Data []byte `json:"data"`
}

// Expectations counts them all, and lists the first that fail.
type Expectations struct {
	Count    int              `json:"count"`
	Failing  int              `json:"failing"`
	Failures []expect.Outcome `json:"failures"`
}

func (s *Service) checkExpectations(r *ExpectRequest) (Expectations, error) {
	all, err := expect.Parse(r.Data)
	failed := slices.DeleteFunc(expect.Check(s.file(r.File), all), expect.Outcome.Holds)
	return Expectations{len(all), len(failed), first(failed, 100)}, err
}

// A WriteExpectationsRequest asks for an expectations file with today's verdicts.
type WriteExpectationsRequest struct {
	FileRequest
	URLs   []string `json:"urls"`
	Agents []string `json:"agents"`
}

// writeExpectations judges as robotslab test will: in each crawler's own dialect.
func (s *Service) writeExpectations(r *WriteExpectationsRequest) (string, error) {
	var all []expect.Expectation
	crawlers, err := agent.Resolve(r.Agents...)
	for _, c := range crawlers {
		rules := s.file(r.File).ForCrawler(c)
		for _, url := range r.URLs {
			all = append(all, expect.Expectation{Agent: agent.Name(c), URL: url, Allowed: rules.Allowed(url)})
		}
	}
	return expect.Format(all), err
}
