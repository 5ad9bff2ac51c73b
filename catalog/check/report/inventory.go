package report

import (
	"fmt"
	"io"
	"slices"

	"eventbook/catalog"
)

// maxUnreadInMarkdown is the most unread files that a comment on a pull request lists.
const maxUnreadInMarkdown = 20

// Files is an inventory as JSON. The portal's API answers with it too.
type Files struct {
	Read       []FileCount     `json:"read"`
	Unread     []UnreadFile    `json:"unread"`
	Duplicates []DuplicateFile `json:"duplicates"`
	LeftOut    int             `json:"leftOut"`
	Other      int             `json:"other"`
}

// FileCount is the number of files that were read as one thing.
type FileCount struct {
	Kind  string `json:"kind"`
	Count int    `json:"count"`
}

// UnreadFile is a file that looks like a contract and was not read.
type UnreadFile struct {
	File   string `json:"file"`
	Line   int    `json:"line,omitzero"`
	Reason string `json:"reason"`
}

// DuplicateFile is a file that only repeats another.
type DuplicateFile struct {
	File     string `json:"file"`
	Original string `json:"original"`
}

// NewFiles returns the JSON view of an inventory, or nil for nil.
func NewFiles(inventory *catalog.Inventory) *Files {
	if inventory == nil {
		return nil
	}
	files := &Files{LeftOut: inventory.LeftOut, Other: inventory.Other}
	for _, kind := range inventory.Read {
		files.Read = append(files.Read, FileCount{Kind: kind.ID, Count: kind.Count})
	}
	for _, file := range inventory.Unread {
		files.Unread = append(files.Unread, UnreadFile{File: file.At.File, Line: file.At.Line, Reason: file.Reason})
	}
	for _, file := range inventory.Copies {
		files.Duplicates = append(files.Duplicates, DuplicateFile(file))
	}
	return files
}

// ownUnread returns the inventory with only this repository's unread files.
func (r Result) ownUnread() catalog.Inventory {
	inventory := *r.Inventory
	inventory.Unread = slices.DeleteFunc(slices.Clone(inventory.Unread), func(file catalog.UnreadFile) bool { return r.inOtherRepository(file.At) })
	return inventory
}

func (r Result) writeInventory(out io.Writer) {
	if r.Inventory == nil {
		return
	}
	inventory := r.ownUnread()
	if len(inventory.Unread) > 0 {
		fmt.Fprintf(out, "%s:\n", inventory.UnreadSummary())
		for _, file := range inventory.UnreadInBrief() {
			fmt.Fprintf(out, "  %s\n", StripControl(r.Folders.resolve(r.Dir, file.At).String()+": "+file.Reason))
		}
		fmt.Fprintln(out)
	}
	fmt.Fprintln(out, inventory.Summary())
}

func (r Result) writeInventoryMarkdown(out io.Writer) {
	if r.Inventory == nil {
		return
	}
	inventory := r.ownUnread()
	fmt.Fprintf(out, "\n%s\n", inventory.Summary())
	if len(inventory.Unread) == 0 {
		return
	}
	fmt.Fprintf(out, "\n<details><summary>%s</summary>\n\n", inventory.UnreadSummary())
	brief := inventory.UnreadInBrief()
	for _, file := range brief[:min(len(brief), maxUnreadInMarkdown)] {
		fmt.Fprintf(out, "- %s: %s\n", MarkdownCode(r.inRepository(file.At).String()), markdownProse(file.Reason))
	}
	if len(brief) > maxUnreadInMarkdown {
		fmt.Fprint(out, "\n`eventbook check` lists them all.\n")
	}
	fmt.Fprint(out, "\n</details>\n")
}
