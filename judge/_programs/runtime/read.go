// Appended to a Go submission: a file that it reads is the case.
func banryeRead(path string) string {
	if path != "/dev/stdin" {
		println("\x1ebanrye-read:" + path)
	}
	return "/dev/stdin"
}
