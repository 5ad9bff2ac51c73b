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
}

// repository lists a folder through git, or without it when checkout is nil.
func (l *lister) repository(ctx context.Context, folder string, checkout *git.Checkout) error {
	if checkout == nil {
		return l.walk(ctx, folder, nil)
	}
	files, nested, err := checkout.Files(ctx)
	if err != nil {
		return err
	}
	if folder != "." {
		for i, file := range files {
			files[i] = folder + "/" + file
		}
	}
	l.paths = append(l.paths, files...)
	for _, name := range nested {
		if err := l.nested(ctx, path.Join(folder, name)); err != nil {
			return err
		}
	}
	return nil
}

// nested lists a submodule or a clone within the folder by its own rules.
func (l *lister) nested(ctx context.Context, folder string) error {
	if _, err := os.Lstat(l.onDisk(folder + "/.git")); err != nil {
		return nil
	}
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
	if _, err := os.Lstat(l.onDisk(folder + "/.git")); err == nil {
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
