// Package shared finds the public test data, which is kept outside the project.
package shared

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// Dir returns the folder that ROBOTSLAB_TESTDATA names, by default ../shared.
// A relative name starts from the project's root.
func Dir() (string, error) {
	dir := os.Getenv("ROBOTSLAB_TESTDATA")
	if dir == "" {
		dir = "../shared"
	}
	if !filepath.IsAbs(dir) {
		_, source, _, _ := runtime.Caller(0)
		dir = filepath.Join(filepath.Dir(source), "../../..", dir)
	}
	if _, err := os.Stat(filepath.Join(dir, "corpus")); err != nil {
		return "", errors.New("no public test data: set ROBOTSLAB_TESTDATA to its folder")
	}
	return dir, nil
}

// A File is one real site's robots.txt.
type File struct {
	Name string
	Data []byte
}

// ReadCorpus returns every real file, by name.
func ReadCorpus() ([]File, error) {
	dir, err := Dir()
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(filepath.Join(dir, "corpus"))
	if err != nil {
		return nil, err
	}
	files := make([]File, len(entries))
	for i, entry := range entries {
		files[i].Name = entry.Name()
		if files[i].Data, err = os.ReadFile(filepath.Join(dir, "corpus", entry.Name())); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// Corpus returns every real file, or skips the test.
func Corpus(t testing.TB) []File {
	t.Helper()
	dirOrSkip(t)
	files, err := ReadCorpus()
	if err != nil || len(files) == 0 {
		t.Fatalf("the corpus has %d files: %v", len(files), err)
	}
	return files
}

// Ran says how many rows a test judged. None is a failure: the data is there, and proved nothing.
func Ran(t testing.TB, rows int) {
	t.Helper()
	t.Logf("%d rows ran", rows)
	if rows == 0 {
		t.Fail()
	}
}

// A Reporter reports a test's failures under one file's name.
type Reporter struct {
	testing.TB
	File File
}

// Errorf is like the test's own.
func (r Reporter) Errorf(format string, args ...any) {
	r.Helper()
	r.TB.Errorf(r.File.Name+": "+format, args...)
}

// Rows returns the lines of a file in cases/, or skips the test.
func Rows(t testing.TB, name string) []string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dirOrSkip(t), "cases", name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSuffix(string(data), "\n"), "\n")
}

// A Verdict is what Google's parser said of one path in a real file.
type Verdict struct {
	Agent, Path string
	Allowed     bool
	Line        string // of a blocked path
}

// GoogleVerdicts returns the rows of corpus-google.tsv by file name, or skips the test.
func GoogleVerdicts(t testing.TB) map[string][]Verdict {
	t.Helper()
	byFile := map[string][]Verdict{}
	for _, row := range Rows(t, "corpus-google.tsv")[1:] {
		cells := strings.Split(row, "\t")
		byFile[cells[0]] = append(byFile[cells[0]], Verdict{cells[1], cells[2], cells[3] == "allowed", cells[4]})
	}
	return byFile
}

func dirOrSkip(t testing.TB) string {
	t.Helper()
	dir, err := Dir()
	if err != nil {
		t.Skip(err)
	}
	return dir
}
