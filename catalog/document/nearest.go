package document

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"eventbook/catalog"
)

// NearestFirst yields sorted files by how close they lie to another: by source, by the folders
// that they share with it, and then by their own depth. It works outwards a folder at a time,
// so that a file with thousands of namesakes finds the one beside it at once.
func NearestFirst(from string, sorted []string) iter.Seq[string] {
	return func(yield func(string) bool) {
		// The files from start up to end have been given.
		start, _ := slices.BinarySearch(sorted, from)
		end := start
		for folder := from; folder != ""; {
			folder = folder[:strings.LastIndexByte(strings.TrimSuffix(folder, "/"), '/')+1]
			first, last := rangeBelow(sorted, folder)
			for _, file := range shallowFirst(catalog.SourceOf(from), slices.Concat(sorted[first:start], sorted[end:last])) {
				if !yield(file) {
					return
				}
			}
			start, end = first, last
		}
	}
}

// Nearest returns the first of NearestFirst, or "".
func Nearest(from string, sorted []string) string {
	for file := range NearestFirst(from, sorted) {
		return file
	}
	return ""
}

// rangeBelow returns where the files in and below a folder start and end. The folder is "" or ends with a slash.
func rangeBelow(sorted []string, folder string) (start, end int) {
	start, _ = slices.BinarySearch(sorted, folder)
	count, _ := slices.BinarySearchFunc(sorted[start:], folder, func(file, folder string) int {
		if strings.HasPrefix(file, folder) {
			return -1
		}
		return 1
	})
	return start, start + count
}

// shallowFirst orders files by depth, with those of other sources last.
func shallowFirst(source string, files []string) []string {
	rank := func(file string) (abroad, depth int) {
		if catalog.SourceOf(file) != source {
			abroad = 1
		}
		return abroad, strings.Count(file, "/")
	}
	slices.SortStableFunc(files, func(a, b string) int {
		abroadA, depthA := rank(a)
		abroadB, depthB := rank(b)
		return cmp.Or(abroadA-abroadB, depthA-depthB)
	})
	return files
}
