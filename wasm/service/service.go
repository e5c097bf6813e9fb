// Package service answers the requests of the page and the npm package. Each request and
// each answer is a named struct, from which web/engine/methods.ts is generated. A slice in
// an answer is never nil unless it is omitempty, since the page is promised an array.
package service

import (
	"encoding/json"
	"fmt"
	"io"
	"reflect"
)

// A Host has the lists that the user chose, and takes an export as it is written.
type Host interface {
	Source(index int) io.ReaderAt
	io.Writer
}

// A Service holds parsed files, and the last list. It serves one request at a time.
type Service struct {
	host  Host
	files []heldFile // by handle; 0 is no file
	spare []Handle   // handles that are free again
	list  listCache
	blob  []byte // the binary part of the answer that is being made
}

// New returns a service that holds nothing.
func New(host Host) *Service { return &Service{host: host, files: []heldFile{{}}} }

// A method is a function from a request to an answer, with their types erased.
type method struct {
	request, answer reflect.Type
	call            func(s *Service, request any) (any, error)
}

func methodOf[Request, Answer any](f func(*Service, *Request) (Answer, error)) method {
	call := func(s *Service, request any) (any, error) { return f(s, request.(*Request)) }
	return method{reflect.TypeFor[Request](), reflect.TypeFor[Answer](), call}
}

var methods = map[string]method{
	"catalog": methodOf((*Service).catalog),
	"resolve": methodOf((*Service).resolve),

	"fields":            methodOf((*Service).fields),
	"grid":              methodOf((*Service).grid),
	"explain":           methodOf((*Service).explain),
	"expect":            methodOf((*Service).checkExpectations),
	"writeExpectations": methodOf((*Service).writeExpectations),

	"diff":     methodOf((*Service).diff),
	"overview": methodOf((*Service).overview),

	"lint":     methodOf((*Service).lint),
	"fix":      methodOf((*Service).fix),
	"fixSafe":  methodOf((*Service).fixSafe),
	"repair":   methodOf((*Service).repair),
	"format":   methodOf((*Service).format),
	"policy":   methodOf((*Service).policy),
	"template": methodOf((*Service).template),

	"colours":  methodOf((*Service).colours),
	"describe": methodOf((*Service).describe),
	"complete": methodOf((*Service).complete),
	"kindOf":   methodOf((*Service).kindOf),

	"parseSite": methodOf((*Service).parseSite),
	"siteHint":  methodOf((*Service).siteHint),

	"tags":     methodOf((*Service).tags),
	"writeTag": methodOf((*Service).writeTag),

	"listSummary": methodOf((*Service).listSummary),
	"listRows":    methodOf((*Service).listRows),
	"listExport":  methodOf((*Service).listExport),
	"listParams":  methodOf((*Service).listParams),
}

// Call takes a request in JSON. It returns the answer in JSON, and its binary part if it has one.
func (s *Service) Call(name string, request []byte) (answer, blob []byte, err error) {
	value, err := s.call(name, request)
	if err != nil {
		return nil, nil, err
	}
	answer, err = json.Marshal(value)
	return answer, s.blob, err
}

func (s *Service) call(name string, data []byte) (any, error) {
	m, found := methods[name]
	if !found {
		return nil, fmt.Errorf("there is no method %q", name)
	}
	request := reflect.New(m.request).Interface()
	if err := json.Unmarshal(data, request); err != nil {
		return nil, err
	}
	s.blob = nil
	return m.call(s, request)
}

// each maps a slice. The result is never nil.
func each[From, To any](items []From, f func(From) To) []To {
	mapped := make([]To, len(items))
	for i, item := range items {
		mapped[i] = f(item)
	}
	return mapped
}

// first returns at most so many items, or all for 0. The result is never nil.
func first[T any](items []T, most int) []T {
	if items == nil {
		return []T{}
	}
	if most == 0 {
		return items
	}
	return items[:min(len(items), most)]
}
