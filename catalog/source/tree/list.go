package tree

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"eventbook/catalog/document"
	"eventbook/catalog/source/git"
)

// lister lists the files of a folder that git does not ignore.
type lister struct {
	root  string
	paths []string
	// skipped holds the files that a sparse checkout leaves out.
	skipped map[string]skippedFile
	// unavailable holds the submodules that are not checked out.
	unavailable []UnavailableError
}

// repository lists a folder through git, or without it when checkout is nil.
func (l *lister) repository(ctx context.Context, folder string, checkout *git.Checkout) error {
	if checkout == nil {
		return l.walk(ctx, folder, nil)
	}
	listed, err := checkout.WorkTree(ctx)
	if err != nil {
		return err
	}
	if folder != "." {
		for i, file := range listed.Files {
			listed.Files[i] = folder + "/" + file
		}
	}
	l.paths = append(l.paths, listed.Files...)
	for _, entry := range listed.Skipped {
		l.skipped[path.Join(folder, entry.Path)] = skippedFile{checkout, entry}
	}
	nested := listed.Clones
	for _, submodule := range listed.Submodules {
		if name := path.Join(folder, submodule.Path); submodule.Path != "." && l.isRepository(name) {
			nested = append(nested, submodule.Path)
		} else {
			l.unavailable = append(l.unavailable, UnavailableError{Path: name, ID: submodule.Commit, Cause: SubmoduleNotCheckedOut})
		}
	}
	for _, name := range nested {
		if err := l.nested(ctx, path.Join(folder, name)); err != nil {
			return err
		}
	}
	return nil
}

func (l *lister) isRepository(folder string) bool {
	_, err := os.Lstat(l.onDisk(folder + "/.git"))
	return err == nil
}

// nested lists a submodule or a clone within the folder by its own rules.
func (l *lister) nested(ctx context.Context, folder string) error {
	checkout, _ := git.Open(ctx, l.onDisk(folder))
	if checkout != nil && checkout.Prefix != "" {
		checkout = nil
	}
	return l.repository(ctx, folder, checkout)
}

func (l *lister) onDisk(name string) string { return filepath.Join(l.root, filepath.FromSlash(name)) }

// walk lists a folder that is no checkout, and still obeys the .gitignore files in it.
func (l *lister) walk(ctx context.Context, folder string, ignored []gitignore.Pattern) error {
	entries, err := os.ReadDir(l.onDisk(folder))
	if err != nil && folder == "." {
		return err
	}
	if slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == ".gitignore" && entry.Type().IsRegular() }) {
		ignored = append(slices.Clip(ignored), l.patterns(folder)...)
	}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		if strings.EqualFold(entry.Name(), ".git") || entry.Name() == "node_modules" ||
			len(ignored) > 0 && gitignore.NewMatcher(ignored).Match(strings.Split(name, "/"), entry.IsDir()) {
			continue
		}
		if !entry.IsDir() {
			l.paths = append(l.paths, name)
		} else if err := l.descend(ctx, name, ignored); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (l *lister) descend(ctx context.Context, folder string, ignored []gitignore.Pattern) error {
	if l.isRepository(folder) {
		return l.nested(ctx, folder)
	}
	return l.walk(ctx, folder, ignored)
}

func (l *lister) patterns(folder string) (patterns []gitignore.Pattern) {
	var domain []string
	if folder != "." {
		domain = strings.Split(folder, "/")
	}
	content, _ := os.ReadFile(l.onDisk(folder + "/.gitignore"))
	text, _ := document.Decode("", content)
	for line := range strings.SplitSeq(string(text), "\n") {
		if strings.TrimSpace(line) != "" && !strings.HasPrefix(line, "#") {
			patterns = append(patterns, gitignore.ParsePattern(line, domain))
		}
	}
	return patterns
}
