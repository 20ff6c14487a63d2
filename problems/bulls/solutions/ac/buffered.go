// Buffers its input and output, which 100,000 lines call for.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

func main() {
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		secret, guess, _ := strings.Cut(lines.Text(), " ")
		bulls, cows := 0, 0
		for place, digit := range guess {
			if found := strings.IndexRune(secret, digit); found == place {
				bulls++
			} else if found >= 0 {
				cows++
			}
		}
		fmt.Fprintln(out, bulls, cows)
	}
}
