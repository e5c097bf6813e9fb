//go:build js && wasm

// Command wasm is the engine behind the page and the npm package. It decodes a
// request, calls the packages under robots, and encodes the answer.
//
// A call through syscall/js costs microseconds and an export nanoseconds, so there
// are only a few exports, over byte buffers. A panic in an export would return
// garbage and throw nothing, so each one recovers.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unsafe"

	"github.com/robotslab/robotslab/robots"
)

var (
	input  []byte // JavaScript writes each request here
	output []byte // the JSON answer, or an error's text
	blob   []byte // an answer's binary part
)

// The results of an export, beside its own.
const (
	failed   = -1 // the request was at fault; output says why
	panicked = -2 // the engine was; output says why
)

// Only JavaScript calls the exports, which staticcheck cannot see.
var _ = []any{reserve, answerPlaces, parse, free, choose, check, call}

func main() {
	select {}
}

func fail(err error) int32 {
	output = []byte(err.Error())
	return failed
}

func recovered(result *int32) {
	if r := recover(); r != nil {
		output, *result = fmt.Appendf(nil, "internal error: %v", r), panicked
	}
}

//go:wasmexport reserve
func reserve(size int32) unsafe.Pointer {
	input = make([]byte, size)
	return unsafe.Pointer(unsafe.SliceData(input))
}

var places [4]uint32

// answerPlaces returns the address of four numbers: where output is and its
// length, and the same for blob.
//
//go:wasmexport answerPlaces
func answerPlaces() unsafe.Pointer {
	address := func(b []byte) uint32 { return uint32(uintptr(unsafe.Pointer(unsafe.SliceData(b)))) }
	places = [4]uint32{address(output), uint32(len(output)), address(blob), uint32(len(blob))}
	return unsafe.Pointer(&places)
}

// parse keeps the input as a file and returns its handle.
//
//go:wasmexport parse
func parse(size int32) (handle int32) {
	defer recovered(&handle)
	if parsed += int64(size); parsed > 1<<20 && ballast == nil {
		ballast = make([]byte, 12<<20)
	}
	return keep(robots.Parse(input[:size]))
}

var (
	parsed int64 // bytes so far
	// ballast is never touched: it spaces out collections while the heap is small.
	// Made at the start, it would put a collection before the first verdict.
	ballast []byte
)

//go:wasmexport free
func free(handle int32) { release(handle) }

// choose takes a dialect's name, a line end and an agent. It returns the place of
// that agent's rules in the file.
//
//go:wasmexport choose
func choose(handle, size, status int32) (place int32) {
	defer recovered(&place)
	dialect, name, _ := strings.Cut(string(input[:size]), "\n")
	rules, err := viewpoint{name, dialect, int(status)}.rules(files[handle].File)
	if err != nil {
		return fail(err)
	}
	files[handle].chosen = append(files[handle].chosen, rules)
	return int32(len(files[handle].chosen) - 1)
}

// check judges the URL in the input. It returns twice the deciding line, plus one if allowed.
//
//go:wasmexport check
func check(handle, place, size int32, verbatim bool) (verdict int32) {
	defer recovered(&verdict)
	rules, url := files[handle].chosen[place], unsafe.String(unsafe.SliceData(input), size)
	var decision robots.Decision
	var err error
	if verbatim {
		decision = rules.DecideVerbatim(url)
	} else if decision, err = rules.Decide(url); err != nil {
		return fail(err)
	}
	if verdict = int32(decision.Line) << 1; decision.Allowed {
		verdict++
	}
	return verdict
}

// call takes a method's name, a line end and its parameters in JSON.
//
//go:wasmexport call
func call(size int32) (result int32) {
	defer recovered(&result)
	name, params, _ := bytes.Cut(input[:size], []byte("\n"))
	blob = nil
	answer, err := methods[string(name)](params)
	if err == nil {
		output, err = json.Marshal(answer)
	}
	if err != nil {
		return fail(err)
	}
	return 0
}

// method gives a function the one shape that call can use.
func method[Params any](f func(Params) (any, error)) func([]byte) (any, error) {
	return func(data []byte) (any, error) {
		var params Params
		if err := json.Unmarshal(data, &params); err != nil {
			return nil, err
		}
		return f(params)
	}
}

// methods has its types in web/engine/methods.ts.
var methods = map[string]func([]byte) (any, error){
	"catalog": method(catalog), "fields": method(fields), "grid": method(grid), "explain": method(explain),
	"diff": method(diff), "overview": method(overview),
	"lint": method(runLint), "fix": method(fix), "fixSafe": method(fixSafe), "repair": method(repair), "format": method(format),
	"colours": method(colours), "describe": method(describe), "complete": method(complete), "kindOf": method(kindOf),
	"parseSite": method(parseSite), "siteHint": method(siteHint),
	"policy": method(propose), "resolve": method(resolve), "template": method(template),
	"tags": method(tags), "writeTag": method(writeTag), "expect": method(checkExpectations), "writeExpectations": method(writeExpectations),
	"listSummary": method(listSummary), "listRows": method(listRows), "listExport": method(listExport), "listParams": method(listParams),
}

// An object is an answer that needs no type of its own in Go.
type object = map[string]any
