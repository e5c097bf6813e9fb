//go:build js && wasm

// Command wasm is the engine behind the page and the npm package. It only carries
// bytes between JavaScript and package service.
//
// A call through syscall/js costs microseconds and an export nanoseconds, so there
// are only a few exports, over byte buffers. A panic in an export would return
// garbage and throw nothing, so each one recovers.
package main

import (
	"bytes"
	"fmt"
	"strings"
	"unsafe"

	"github.com/robotslab/robotslab/robots"
	"github.com/robotslab/robotslab/wasm/service"
)

var engine = service.New(host{})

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
	return int32(engine.Parse(input[:size]))
}

var (
	parsed int64 // bytes so far
	// ballast is never touched: it spaces out collections while the heap is small.
	// Made at the start, it would put a collection before the first verdict.
	ballast []byte
)

//go:wasmexport free
func free(handle int32) { engine.Free(service.Handle(handle)) }

// choose takes a dialect's name, a line end and an agent. It returns the index of
// that agent's rules in the file.
//
//go:wasmexport choose
func choose(handle, size, status int32) (result int32) {
	defer recovered(&result)
	dialect, name, _ := strings.Cut(string(input[:size]), "\n")
	whatIf := service.WhatIf{Dialect: dialect, Status: int(status)}
	index, err := engine.Choose(service.Handle(handle), service.AgentChoice{Agent: name, WhatIf: whatIf})
	if err != nil {
		return fail(err)
	}
	return int32(index)
}

// check judges the URL in the input. It returns twice the deciding line, plus one if allowed.
//
//go:wasmexport check
func check(handle, index, size int32, verbatim bool) (verdict int32) {
	defer recovered(&verdict)
	rules, url := engine.Chosen(service.Handle(handle), int(index)), unsafe.String(unsafe.SliceData(input), size)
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
	var err error
	if output, blob, err = engine.Call(string(name), params); err != nil {
		return fail(err)
	}
	return 0
}
