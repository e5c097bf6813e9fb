//go:build unix

package main

import (
	"os"
	"syscall"
)

// takeOwner gives a new file the owner and group of the one that it replaces. It cannot
// take over that file's other hard links.
func takeOwner(file *os.File, old os.FileInfo) error {
	stat := old.Sys().(*syscall.Stat_t)
	if stat.Nlink > 1 {
		return os.ErrPermission
	}
	return file.Chown(int(stat.Uid), int(stat.Gid))
}
