//go:build !unix

package main

import "os"

// takeOwner cannot copy an access list here, so the file is written in place.
func takeOwner(*os.File, os.FileInfo) error { return os.ErrPermission }
