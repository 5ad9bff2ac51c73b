// Package codeowners reads a CODEOWNERS file by GitHub's rules, or by GitLab's.
package codeowners

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// Locations lists where the file may lie in a repository. The first that exists counts.
func Locations() []string {
	return []string{".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"}
}

// File is a parsed CODEOWNERS file. It is immutable.
type File struct {
	rules []rule
	// bySegment lists each rule, in order, under a name that every path that it
	// matches must have, or under "" when there is none. A lookup then tries
	// a few rules, however many the file has.
	bySegment map[string][]int
}

type rule struct {
	pattern
	// owner is nil for a rule that takes an earlier rule's owner away.
	owner *catalog.Fact[catalog.Owner]
	// section is the name of GitLab's section, in lower case. Excludes marks its
	// rule that starts with !, which no other rule of the section can undo.
	section  string
	excludes bool
}

var (
	// word matches a pattern or an owner. A backslash keeps a space in it.
	word   = regexp.MustCompile(`(?:\\.|[^\s\x{a0}])+`)
	handle = regexp.MustCompile(`^@@?[\w.-]+(/[\w.-]+)*$`)
	email  = regexp.MustCompile(`^[^@\s]+@[^@\s]+\.[^@\s]+$`)
	// section matches GitLab's section heading, which may name default owners.
	section = regexp.MustCompile(`^\^?\[([^\]]+)\](\[\d+\])?(\s|$)`)
)

// Parse reads a file's content. Like GitHub, it skips a line that is not valid.
func Parse(name string, content []byte) *File {
	text, _ := document.Decode(name, content)
	f := &File{}
	at := catalog.Position{File: name}
	gitLab := isGitLab(name, string(text))
	var sectionName string
	var sectionOwner *catalog.Fact[catalog.Owner]
	for line := range strings.Lines(string(text)) {
		at.Line++
		line = strings.TrimSpace(line)
		if heading := section.FindStringSubmatch(line); heading != nil {
			sectionName = strings.ToLower(heading[1])
			sectionOwner, _ = firstOwner(word.FindAllString(line[len(heading[0]):], -1), at)
			continue
		}
		words := word.FindAllString(line, -1)
		if len(words) == 0 || line[0] == '#' {
			continue
		}
		written, excludes := words[0], false
		if gitLab {
			written, excludes = strings.CutPrefix(written, "!")
		}
		pattern, validPattern := parsePattern(written, gitLab)
		owner, validOwners := firstOwner(words[1:], at)
		if owner == nil {
			owner = sectionOwner
		}
		if validPattern && validOwners {
			f.rules = append(f.rules, rule{pattern, owner, sectionName, excludes})
		}
	}
	f.index()
	return f
}

// isGitLab tells GitLab's file by where it lies or, in a place that both forges read, by its sections.
func isGitLab(name, text string) bool {
	switch path.Base(path.Dir(name)) {
	case ".gitlab":
		return true
	case ".github":
		return false
	}
	for line := range strings.Lines(text) {
		if section.MatchString(strings.TrimSpace(line)) {
			return true
		}
	}
	return false
}

// firstOwner returns the first of a line's owners, and whether all are valid.
func firstOwner(words []string, at catalog.Position) (first *catalog.Fact[catalog.Owner], valid bool) {
	for _, word := range words {
		var owner catalog.Owner
		switch {
		case word[0] == '#':
			return first, true
		case handle.MatchString(word):
			owner.Team = word
		case email.MatchString(word):
			owner.Email = word
		default:
			return nil, false
		}
		if first == nil {
			first = &catalog.Fact[catalog.Owner]{Value: owner, At: at, From: catalog.FromCodeowners}
		}
	}
	return first, true
}

// index files each rule under the rarest of its literal segments.
func (f *File) index() {
	uses := map[string]int{}
	for _, rule := range f.rules {
		for _, name := range rule.literals {
			uses[name]++
		}
	}
	f.bySegment = map[string][]int{}
	for i, rule := range f.rules {
		rarest := ""
		for _, name := range rule.literals {
			if rarest == "" || uses[name] < uses[rarest] {
				rarest = name
			}
		}
		f.bySegment[rarest] = append(f.bySegment[rarest], i)
	}
}

// Owner returns the first owner of the last rule that matches a file, given by
// its path from the repository's root. It is nil when there is none, or f is nil.
func (f *File) Owner(file string) *catalog.Fact[catalog.Owner] {
	if f == nil {
		return nil
	}
	var matching []int
	excluded := map[string]bool{}
	for segment := range strings.SplitSeq("/"+file, "/") {
		for _, i := range f.bySegment[segment] {
			if r := f.rules[i]; r.matches(file) {
				matching = append(matching, i)
				excluded[r.section] = excluded[r.section] || r.excludes
			}
		}
	}
	matching = slices.DeleteFunc(matching, func(i int) bool { return excluded[f.rules[i].section] })
	if len(matching) == 0 {
		return nil
	}
	return f.rules[slices.Max(matching)].owner
}
