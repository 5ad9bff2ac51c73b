package git

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"eventbook/catalog/support/redact"
)

// Commit is one commit.
type Commit struct {
	ID      string
	Time    time.Time
	Author  string
	Subject string
	// Files are those that differ from the first parent. Only Log and Ahead set them.
	Files []FileChange
	// LacksSubmodule reports that Log could not read what the commit brings into a submodule.
	LacksSubmodule bool

	parents []string
	// moves are the submodules that it adds, moves to another commit, or removes. A removed one has no commit.
	moves []Submodule
}

// Root reports whether a commit that Log gave is the first: of the repository,
// or of what a shallow clone has of it.
func (c Commit) Root() bool { return c.ID != "" && len(c.parents) == 0 }

// FileChange is a file as a commit leaves it.
type FileChange struct {
	Entry
	// Added reports that the parent has no such file.
	Added bool
}

// Entry is a file in a commit. Path starts at the checkout's folder.
type Entry struct {
	Path string
	// Blob is the id of its content. It is empty for a file that is deleted.
	Blob string
	Link bool
	// Holder is the repository of the submodule in which the file lies, or nil.
	Holder *Checkout
}

// newCommit copies its texts, as newEntry does, so that git's whole output need not be kept.
func newCommit(fields []string) Commit {
	seconds, _ := strconv.ParseInt(fields[1], 10, 64)
	subject := strings.Clone(redact.Text(fields[3], redact.Prose))
	return Commit{ID: strings.Clone(fields[0]), Time: time.Unix(seconds, 0).UTC(), Author: strings.Clone(fields[2]), Subject: subject}
}

func newEntry(path, mode, blob string) Entry {
	if !strings.HasPrefix(mode, "100") && mode != linkMode {
		blob = ""
	}
	return Entry{Path: strings.Clone(path), Blob: strings.Clone(blob), Link: mode == linkMode}
}

// newFileChange takes the fields of a record ":old-mode new-mode old-blob new-blob status".
func newFileChange(path string, raw []string) FileChange {
	return FileChange{Entry: newEntry(path, raw[1], raw[3]), Added: raw[4] == "A"}
}

const linkMode = "120000"

// Log returns the commits on the way to one, given by id, the latest first. Each
// has the files that it changes in the folder, which may be none. A merge counts as one
// change of the line that it was merged into, since that line is what subscribers have seen.
// A commit that moves a submodule changes the files that differ in it.
func (c *Checkout) Log(ctx context.Context, head string) ([]Commit, error) {
	commits, err := c.log(ctx, "--first-parent", "-m", "--end-of-options", head)
	if err != nil {
		return nil, err
	}
	return commits, c.addSubmoduleFiles(ctx, commits)
}

// LastEdits returns the ids of the latest commits on the way to one that change some files. It returns none if git fails.
func (c *Checkout) LastEdits(ctx context.Context, head string, limit int, files []string) []string {
	out, _ := output(ctx, c.Dir, append([]string{"rev-list", "--first-parent", "-n", strconv.Itoa(limit), "--end-of-options", head, "--"}, files...)...)
	return strings.Fields(out)
}

// log returns the commits that some arguments choose, with their files in the folder.
func (c *Checkout) log(ctx context.Context, choice ...string) ([]Commit, error) {
	format := []string{
		"log", "--raw", "--root", "-z", "--no-abbrev", "--no-renames", "--relative", "--no-color",
		"--no-show-signature", "--ignore-submodules=none", "--encoding=UTF-8", "--format=%x01%H%x00%ct%x00%aN%x00%s%x00%P",
	}
	out, err := output(ctx, c.Dir, slices.Concat(format, choice, []string{"--"})...)
	var commits []Commit
	next := func() (field string) {
		field, out, _ = strings.Cut(out, "\x00")
		return field
	}
	for out != "" {
		field := strings.TrimLeft(next(), "\n")
		if id, starts := strings.CutPrefix(field, "\x01"); starts {
			commit := newCommit([]string{id, next(), next(), next()})
			commit.parents = strings.Fields(strings.Clone(next()))
			commits = append(commits, commit)
		} else if raw := strings.Fields(field); len(raw) == 5 && len(commits) > 0 {
			last := &commits[len(commits)-1]
			file := newFileChange(next(), raw)
			last.Files = append(last.Files, file)
			if moved, isMove := submoduleAfter(file.Path, raw); isMove {
				last.moves = append(last.moves, moved)
			}
		}
	}
	return commits, err
}

// Entries lists the folder's files in a commit, given by id.
func (c *Checkout) Entries(ctx context.Context, commit string) ([]Entry, error) {
	entries, _, err := c.Contents(ctx, commit)
	return entries, err
}

// Contents lists the folder's files and submodules in a commit, given by id.
func (c *Checkout) Contents(ctx context.Context, commit string) (entries []Entry, submodules []Submodule, err error) {
	out, err := output(ctx, c.Dir, "ls-tree", "-r", "-z", "--end-of-options", commit)
	for record := range strings.SplitSeq(out, "\x00") {
		// A record is "mode type id<TAB>path".
		facts, path, _ := strings.Cut(record, "\t")
		switch fields := strings.Fields(facts); {
		case len(fields) != 3:
		case fields[0] == submoduleMode:
			submodules = append(submodules, newSubmodule(path, fields[2]))
		default:
			entries = append(entries, newEntry(path, fields[0], fields[2]))
		}
	}
	return entries, submodules, err
}
