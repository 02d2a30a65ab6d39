// Breadth-first search over pairs of cell numbers.
package main

import (
	"fmt"
	"strings"
)

type state struct{ red, blue int }

func roll(cells string, cell, step int) int {
	for cells[cell] != 'O' && cells[cell+step] != '#' {
		cell += step
	}
	return cell
}

func solve(cells string, width int) int {
	start := state{strings.Index(cells, "R"), strings.Index(cells, "B")}
	tilts := map[state]int{start: 0}
	for queue := []state{start}; len(queue) > 0 && tilts[queue[0]] < 10; queue = queue[1:] {
		from := queue[0]
		for _, step := range []int{-width, width, -1, 1} {
			to := state{roll(cells, from.red, step), roll(cells, from.blue, step)}
			if cells[to.blue] == 'O' {
				continue
			}
			if cells[to.red] == 'O' {
				return tilts[from] + 1
			}
			if to.red == to.blue {
				if from.red*step < from.blue*step {
					to.red -= step
				} else {
					to.blue -= step
				}
			}
			if _, seen := tilts[to]; !seen {
				tilts[to] = tilts[from] + 1
				queue = append(queue, to)
			}
		}
	}
	return -1
}

func main() {
	var height, width int
	fmt.Scan(&height, &width)
	rows := make([]string, height)
	for r := range rows {
		fmt.Scan(&rows[r])
	}
	fmt.Println(solve(strings.Join(rows, ""), width))
}
