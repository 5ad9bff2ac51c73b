package git

import (
	"cmp"
	"context"
	"path"
	"strings"
)

// submoduleMove is a commit that puts a submodule at one of its own commits, or at none.
type submoduleMove struct {
	in *Commit
	to string
}

// addSubmoduleFiles gives the commits of one line the files that they change in submodules.
func (c *Checkout) addSubmoduleFiles(ctx context.Context, commits []Commit) error {
	moves := map[string][]submoduleMove{}
	for i := len(commits) - 1; i >= 0; i-- {
		for _, moved := range commits[i].moves {
			moves[moved.Path] = append(moves[moved.Path], submoduleMove{&commits[i], moved.Commit})
		}
	}
	return c.addMovedFiles(ctx, "", moves)
}

// addMovedFiles follows the moves of a repository's submodules, each given by its path. Only a submodule
// of the index is opened. The folder is where the repository lies in the outermost one.
func (c *Checkout) addMovedFiles(ctx context.Context, folder string, moves map[string][]submoduleMove) error {
	if len(moves) == 0 {
		return nil
	}
	// A mirror has no index, and no submodules to read.
	today, _ := c.WorkTree(ctx)
	for _, submodule := range today.Submodules {
		oldestFirst := moves[submodule.Path]
		if len(oldestFirst) == 0 {
			continue
		}
		nested := c.Nested(ctx, submodule.Path)
		if nested == nil || nested.addOwnFiles(ctx, path.Join(folder, submodule.Path), oldestFirst) != nil {
			oldestFirst[0].in.LacksSubmodule = true
		}
	}
	return ctx.Err()
}

// addOwnFiles compares each state of a submodule with the last before it that this clone has.
func (c *Checkout) addOwnFiles(ctx context.Context, folder string, moves []submoduleMove) error {
	trees, empty, err := c.treesOf(ctx, moves)
	if err != nil {
		return err
	}
	var pairs strings.Builder
	var compared []*Commit
	last := empty
	for i, move := range moves {
		if trees[i] == "" {
			move.in.LacksSubmodule = true
		} else if trees[i] != last {
			pairs.WriteString(last + " " + trees[i] + "\n")
			last, compared = trees[i], append(compared, move.in)
		}
	}
	out, err := outputFor(ctx, c.Dir, pairs.String(), "diff-tree", "--stdin", "-r", "-z", "--no-abbrev", "--no-renames")
	if err != nil {
		return err
	}
	// Each pair is repeated on a line of its own, before its records.
	files, pair := make([][]FileChange, len(compared)), -1
	inner := map[string][]submoduleMove{}
	for out != "" {
		if out[0] != ':' {
			_, out, _ = strings.Cut(out, "\n")
			pair++
			continue
		}
		var record, name string
		record, out, _ = strings.Cut(out, "\x00")
		name, out, _ = strings.Cut(out, "\x00")
		raw := strings.Fields(record)
		if moved, isMove := submoduleAfter(name, raw); isMove {
			inner[moved.Path] = append(inner[moved.Path], submoduleMove{compared[pair], moved.Commit})
		}
		file := newFileChange(folder+"/"+name, raw)
		file.Holder = c
		files[pair] = append(files[pair], file)
	}
	for i, commit := range compared {
		commit.mergeFiles(files[i])
	}
	return c.addMovedFiles(ctx, folder, inner)
}

// submoduleAfter returns the submodule that a record of a changed path adds, moves or removes.
func submoduleAfter(name string, raw []string) (moved Submodule, isMove bool) {
	if raw[1] == submoduleMode {
		return newSubmodule(name, raw[3]), true
	}
	return newSubmodule(name, ""), raw[0] == ":"+submoduleMode
}

// treesOf returns the tree that each move leads to, or "" if the clone lacks it, and the empty tree.
func (c *Checkout) treesOf(ctx context.Context, moves []submoduleMove) (trees []string, empty string, err error) {
	if empty, err = output(ctx, c.Dir, "hash-object", "-t", "tree", "--stdin"); err != nil {
		return nil, "", err
	}
	empty = strings.TrimSpace(empty)
	var names strings.Builder
	for _, move := range moves {
		names.WriteString(cmp.Or(move.to, empty) + "^{tree}\n")
	}
	out, err := outputFor(ctx, c.Dir, names.String(), "cat-file", "--batch-check=%(objectname)")
	for line := range strings.Lines(out) {
		if line = strings.TrimSpace(line); strings.Contains(line, " ") {
			// This is the name, and the word "missing".
			line = ""
		}
		trees = append(trees, line)
	}
	return trees, empty, err
}

// mergeFiles adds a submodule's files. Where a folder becomes a submodule or
// ceases to be one, a file that is deleted from one and added to the other is only edited.
func (c *Commit) mergeFiles(files []FileChange) {
	known := make(map[string]int, len(c.Files))
	for i, file := range c.Files {
		known[file.Path] = i
	}
	for _, file := range files {
		i, both := known[file.Path]
		if !both {
			c.Files = append(c.Files, file)
			continue
		}
		if file.Blob != "" {
			c.Files[i] = file
		}
		c.Files[i].Added = false
	}
}
