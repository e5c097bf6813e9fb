//go:build unix

package main

import (
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestARewrittenFileKeepsItsOwnerModeAndLinks(t *testing.T) {
	path := filepath.Join(t.TempDir(), "robots.txt")
	if err := os.WriteFile(path, []byte("old"), 0o640); err != nil {
		t.Fatal(err)
	}
	os.Chown(path, 33, 33) // only root can; others test with their own
	before, _ := os.Stat(path)
	for _, text := range []string{"a longer text", "short"} {
		err := replaceFile(path, text)
		after, _ := os.Stat(path)
		data, _ := os.ReadFile(path)
		was, is := before.Sys().(*syscall.Stat_t), after.Sys().(*syscall.Stat_t)
		if err != nil || string(data) != text || after.Mode() != before.Mode() || is.Uid != was.Uid || is.Gid != was.Gid {
			t.Errorf("got %q, %v, %v, owner %d", data, err, after.Mode(), is.Uid)
		}
		os.Link(path, path+".link")
	}
	if data, _ := os.ReadFile(path + ".link"); string(data) != "short" {
		t.Errorf("the link has %q", data)
	}
	os.Chmod(path, 0o440)
	if err := replaceFile(path, "no"); err == nil || !strings.Contains(err.Error(), "read-only") {
		t.Errorf("got %v", err)
	}
}

func TestASignalLeavesNoTemporaryFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "robots.txt")
	if err := os.WriteFile(path, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	guard := make(chan os.Signal, 1) // in case the signal comes after the rewrite
	signal.Notify(guard, syscall.SIGTERM)
	defer signal.Stop(guard)
	done := make(chan error, 1)
	go func() { done <- replaceFile(path, strings.Repeat("x", 64<<20)) }()
	for len(done) == 0 {
		if entries, _ := os.ReadDir(dir); len(entries) > 1 {
			break
		}
	}
	if len(done) > 0 {
		t.Skip("the rewrite ended before a signal could be sent")
	}
	syscall.Kill(os.Getpid(), syscall.SIGTERM)
	<-guard
	<-done
	entries, _ := os.ReadDir(dir)
	if info, _ := os.Stat(path); len(entries) != 1 || info.Size() != 64<<20 {
		t.Errorf("left %v", entries)
	}
}
