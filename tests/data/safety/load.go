package main

import (
	"bytes"
	"fmt"
)

var kept [][]byte

func descend(depth int) int {
	if depth == 0 {
		return 0
	}
	return descend(depth-1) + 1
}

func main() {
	var what string
	var n int
	fmt.Scan(&what, &n)
	switch what {
	case "descend":
		descend(n)
	case "threads":
		done := make(chan int)
		for i := 0; i < n; i++ {
			go func() { done <- descend(1000) }()
		}
		for i := 0; i < n; i++ {
			<-done
		}
	case "hoard":
		for i := 0; i < n; i++ {
			kept = append(kept, bytes.Repeat([]byte{1}, 1<<20))
		}
	case "grab":
		kept = append(kept, bytes.Repeat([]byte{1}, n<<20))
	}
	fmt.Println(1)
}
