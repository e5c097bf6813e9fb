// Command bundle writes dist/ from dist/robots.wasm and the sources in web/: the
// one-file page, and the npm package. It runs from the project's root.
package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"html"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/robotslab/robotslab/robots"
)

// maxPageSize keeps the page quick to load and to mail.
const maxPageSize = 3_000_000

var bare = flag.String("bare", "", "write only the benchmarks' reference page, around this empty Go program")

func main() {
	log.SetFlags(0)
	log.SetPrefix("bundle: ")
	if flag.Parse(); *bare != "" {
		write("dist/bare.html", page(pack(read(*bare)), "web/bench/bare-worker.ts", "web/bench/bare.ts", ""))
		return
	}
	wasm := read("dist/robots.wasm")
	packed := pack(wasm)
	index := page(packed, "web/src/worker/worker.ts", "web/src/boot.ts", "web/src/main.tsx")
	if len(index) > maxPageSize {
		log.Fatalf("the page has %d bytes, and the limit is %d", len(index), maxPageSize)
	}
	write("dist/index.html", index)
	write("dist/pages/index.html", index)
	library(wasm, packed)
	fmt.Printf("dist/index.html: %d bytes\n", len(index))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func read(name string) string {
	data, err := os.ReadFile(name)
	check(err)
	return string(data)
}

func write(name, text string) {
	check(os.MkdirAll(filepath.Dir(name), 0o755))
	check(os.WriteFile(name, []byte(text), 0o644))
}

// pack returns gzip in base64: a page opened from disk can fetch nothing.
func pack(data string) string {
	var out bytes.Buffer
	w, err := gzip.NewWriterLevel(&out, gzip.BestCompression)
	check(err)
	_, err = w.Write([]byte(data))
	check(errors.Join(err, w.Close()))
	return base64.StdEncoding.EncodeToString(out.Bytes())
}

// page holds the main script packed like the wasm. That saves a tenth of the size,
// and lets a small first script start the engine ahead of it.
func page(packedWasm, workerEntry, firstEntry, mainEntry string) string {
	worker, _ := script(workerEntry, nil)
	first, _ := script(firstEntry, map[string]string{"worker": textModule(worker)})
	style, _ := script("web/src/styles/index.css", nil)
	var code string
	var inputs []string
	if mainEntry != "" {
		code, inputs = script(mainEntry, nil)
	}
	return strings.NewReplacer(
		"{{hashes}}", policyHash(first)+" "+policyHash(code),
		"/*style*/", style,
		"/*script*/", first,
		"{{licences}}", html.EscapeString(licences(inputs)),
		"{{code}}", pack(code),
		"{{wasm}}", packedWasm,
	).Replace(read("web/src/index.html"))
}

func policyHash(script string) string {
	hash := sha256.Sum256([]byte(script))
	return "'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
}

func library(wasm, packed string) {
	result := build(api.BuildOptions{
		EntryPoints: []string{"web/engine/index.ts"}, Outdir: "dist/lib", Format: api.FormatESModule, Splitting: true, ChunkNames: "wasm",
	}, map[string]string{"wasm": textModule(packed)})
	for _, file := range result.OutputFiles {
		write(file.Path, string(file.Contents))
	}
	manifest, err := json.MarshalIndent(map[string]any{
		"name": "robotslab", "version": robots.Version, "license": "MIT", "type": "module", "sideEffects": false,
		"description": "Tests, lints and compares robots.txt files as each real crawler reads them",
		"engines":     map[string]string{"node": ">=20"},
		"main":        "index.js", "types": "index.d.ts",
		"exports": map[string]string{".": "./index.js", "./robots.wasm": "./robots.wasm"},
		"files":   []string{"*.js", "index.d.ts", "types.d.ts", "robots.wasm"},
	}, "", "  ")
	check(err)
	write("dist/lib/package.json", string(manifest)+"\n")
	write("dist/lib/robots.wasm", wasm)
	write("dist/lib/README.md", read("web/engine/README.md"))
	write("dist/lib/LICENSE", licences(nil))
}
