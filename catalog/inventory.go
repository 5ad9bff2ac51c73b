package catalog

import (
	"fmt"
	"strings"
)

// Inventory accounts for a catalog's files: what each was read as, and why the
// others that look like contracts were not read.
type Inventory struct {
	// Read counts the files by what they were read as, contracts first.
	Read []FileCount
	// Unread lists, in order, the files that look like contracts and were not read.
	Unread []UnreadFile
	// Copies lists, in order, the files that only repeat another.
	Copies []CopiedFile
	// LeftOut counts the files that include and exclude leave out. Their names are not told.
	LeftOut int
	// Other counts the YAML, JSON and Markdown files that have nothing to do with the catalog.
	Other int
}

// FileCount is the number of files that were read as one thing.
type FileCount struct {
	// ID names the kind in JSON, and Noun is what one such file is called.
	ID, Noun string
	Count    int
}

// UnreadFile is a file that looks like a contract, with the reason why it was not read, as a sentence.
type UnreadFile struct {
	At     Position
	Reason string
}

// CopiedFile is a file whose messages are all shown from another.
type CopiedFile struct {
	File, Original string
}

// String returns the count in words, as in "3 AsyncAPI documents".
func (c FileCount) String() string { return Count(c.Count, c.Noun) }

// Total returns the number of files that were read.
func (i Inventory) Total() (total int) {
	for _, kind := range i.Read {
		total += kind.Count
	}
	return total
}

// Summary says in a sentence or two how many files were read as what.
func (i Inventory) Summary() string {
	var kinds []string
	for _, kind := range i.Read {
		kinds = append(kinds, kind.String())
	}
	summary := "Read no files."
	if len(kinds) > 0 {
		summary = fmt.Sprintf("Read %s: %s.", Count(i.Total(), "file"), strings.Join(kinds, ", "))
	}
	if i.LeftOut > 0 {
		summary += fmt.Sprintf(" Left out %s by include and exclude.", Count(i.LeftOut, "file"))
	}
	return summary
}

// UnreadSummary says how many files look like contracts and were not read. It is empty if there are none.
func (i Inventory) UnreadSummary() string {
	switch len(i.Unread) {
	case 0:
		return ""
	case 1:
		return "1 file looks like a contract and was not read"
	}
	return Count(len(i.Unread), "file") + " look like contracts and were not read"
}

// UnreadInBrief returns the unread files, of which many with one reason are given by the first alone.
func (i Inventory) UnreadInBrief() (files []UnreadFile) {
	const maxAlike = 10
	counts := map[string]int{}
	for _, file := range i.Unread {
		counts[file.Reason]++
	}
	for _, file := range i.Unread {
		switch count := counts[file.Reason]; {
		case count > maxAlike:
			counts[file.Reason] = 0
			file.Reason += fmt.Sprintf(" The same goes for %d more files.", count-1)
			files = append(files, file)
		case count > 0:
			files = append(files, file)
		}
	}
	return files
}
