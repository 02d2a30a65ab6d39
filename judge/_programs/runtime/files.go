// Built with a Go submission: a file that it reads is the case, and one that it writes is local.
package main

import (
	"os"
	"strings"
)

func banryeWrite(path string) string {
	switch path {
	case "/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/null":
		return path
	}
	return path[strings.LastIndexAny(path, "/\\")+1:]
}

func banryeRead(path string) string {
	if found, err := os.Stat(banryeWrite(path)); err == nil && !found.IsDir() {
		return banryeWrite(path)
	}
	os.Stderr.WriteString("\x1ebanrye-read:" + path + "\n")
	return "/dev/stdin"
}
