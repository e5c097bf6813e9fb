// Package order sorts where speed matters less than size. Each type that package slices
// sorts adds 10 to 20 kB to the wasm, while these share one sort.
package order

import (
	"cmp"
	"sort"
)

// By sorts items, and keeps equal ones in their order.
func By[T any](items []T, compare func(a, b T) int) []T {
	sort.SliceStable(items, func(i, j int) bool { return compare(items[i], items[j]) < 0 })
	return items
}

// Keys returns a map's keys in order.
func Keys[K cmp.Ordered, V any](m map[K]V) []K {
	keys := make([]K, 0, len(m))
	for key := range m {
		keys = append(keys, key)
	}
	sort.Slice(keys, func(i, j int) bool { return keys[i] < keys[j] })
	return keys
}
