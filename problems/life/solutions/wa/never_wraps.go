// Wrong: takes no notice of the word "torus", so every field is bounded.
package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	lines := bufio.NewScanner(os.Stdin)
	lines.Scan()
	var rows, cols, generations int
	if _, err := fmt.Sscan(lines.Text(), &rows, &cols, &generations); err != nil {
		panic(err)
	}
	// One flat slice, with a dead border.
	width := cols + 2
	field, next := make([]byte, (rows+2)*width), make([]byte, (rows+2)*width)
	for y := 1; lines.Scan(); y++ {
		for x, cell := range lines.Text() {
			if cell == '*' {
				field[y*width+x+1] = 1
			}
		}
	}
	lives := [2][9]byte{{3: 1}, {2: 1, 3: 1}}
	for ; generations > 0; generations-- {
		for y := 1; y <= rows; y++ {
			up, row, down := field[(y-1)*width:], field[y*width:], field[(y+1)*width:]
			for x := 1; x <= cols; x++ {
				around := up[x-1] + up[x] + up[x+1] + row[x-1] + row[x+1] + down[x-1] + down[x] + down[x+1]
				next[y*width+x] = lives[row[x]][around]
			}
		}
		field, next = next, field
	}
	for y := 1; y <= rows; y++ {
		line := make([]byte, cols)
		for x := range line {
			line[x] = "0*"[field[y*width+x+1]]
		}
		fmt.Println(string(line))
	}
}
