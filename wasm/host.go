//go:build js && wasm

package main

import (
	"errors"
	"io"
	"unsafe"
)

// hostRead copies from one of the host's files, and returns how much, or -1.
//
//go:wasmimport host read
func hostRead(source int32, offset float64, to unsafe.Pointer, size int32) int32

//go:wasmimport host write
func hostWrite(from unsafe.Pointer, size int32)

// host is the JavaScript side, as a service.Host.
type host struct{}

func (host) Source(index int) io.ReaderAt { return hostFile(index) }

func (host) Write(p []byte) (int, error) {
	hostWrite(unsafe.Pointer(unsafe.SliceData(p)), int32(len(p)))
	return len(p), nil
}

type hostFile int32

func (f hostFile) ReadAt(p []byte, offset int64) (int, error) {
	switch n := int(hostRead(int32(f), float64(offset), unsafe.Pointer(unsafe.SliceData(p)), int32(len(p)))); {
	case n < 0:
		return 0, errors.New("the file was moved or changed on disk; add it again")
	case n < len(p):
		return n, io.EOF
	}
	return len(p), nil
}
