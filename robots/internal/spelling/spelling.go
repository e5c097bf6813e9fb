// Package spelling finds the word that a misspelled one stands for.
package spelling

import (
	"slices"
	"strings"
	"unicode"
)

// Distance counts the characters to insert, delete, change or swap with a
// neighbour. It may return most+1 for anything larger than most.
func Distance(a, b string, most int) int {
	if len(a) > 4*(len(b)+most) || len(b) > 4*(len(a)+most) {
		return most + 1
	}
	x, y := []rune(a), []rune(b)
	if len(x) > len(y)+most || len(y) > len(x)+most {
		return most + 1
	}
	older, previous, row := make([]int, len(y)+1), make([]int, len(y)+1), make([]int, len(y)+1)
	for j := range previous {
		previous[j] = j
	}
	for i := range x {
		row[0] = i + 1
		for j := range y {
			cost := 1
			if x[i] == y[j] {
				cost = 0
			}
			row[j+1] = min(previous[j+1]+1, row[j]+1, previous[j]+cost)
			if i > 0 && j > 0 && x[i] == y[j-1] && x[i-1] == y[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		if slices.Min(row) > most {
			return most + 1
		}
		older, previous, row = previous, row, older
	}
	return previous[len(y)]
}

// Nearest returns the one of the names that word is, or is a misspelling of, or "".
func Nearest(word string, names []string) string {
	nearest, best := "", 3
	for _, name := range names {
		most := min(len(name)/4, 2)
		if distance := Distance(word, name, most); distance <= most && distance < best {
			nearest, best = name, distance
		}
	}
	return nearest
}

// Letters returns only the letters and digits of s, in lower case.
func Letters(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}
