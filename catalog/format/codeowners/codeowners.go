// Package codeowners reads a CODEOWNERS file by GitHub's rules.
package codeowners

import (
	"regexp"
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
}

var (
	// word matches a pattern or an owner. A backslash keeps a space in it.
	word   = regexp.MustCompile(`(?:\\.|[^\s\x{a0}])+`)
	handle = regexp.MustCompile(`^@@?[\w.-]+(/[\w.-]+)*$`)
	email  = regexp.MustCompile(`^[^@\s]+@[^@\s]+\.[^@\s]+$`)
	// section matches GitLab's section heading, which may name default owners.
	section = regexp.MustCompile(`^\^?\[[^\]]+\](\[\d+\])?(\s|$)`)
)

// Parse reads a file's content. Like GitHub, it skips a line that is not valid.
func Parse(name string, content []byte) *File {
	text, _ := document.Decode(name, content)
	f := &File{}
	at := catalog.Position{File: name}
	var sectionOwner *catalog.Fact[catalog.Owner]
	for line := range strings.Lines(string(text)) {
		at.Line++
		line = strings.TrimSpace(line)
		if heading := section.FindString(line); heading != "" {
			sectionOwner, _ = firstOwner(word.FindAllString(line[len(heading):], -1), at)
			continue
		}
		words := word.FindAllString(line, -1)
		if len(words) == 0 || line[0] == '#' {
			continue
		}
		pattern, validPattern := parsePattern(words[0])
		owner, validOwners := firstOwner(words[1:], at)
		if owner == nil {
			owner = sectionOwner
		}
		if validPattern && validOwners {
			f.rules = append(f.rules, rule{pattern, owner})
		}
	}
	f.index()
	return f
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
func (f *File) Owner(path string) *catalog.Fact[catalog.Owner] {
	if f == nil {
		return nil
	}
	last := -1
	for segment := range strings.SplitSeq("/"+path, "/") {
		candidates := f.bySegment[segment]
		for i := len(candidates) - 1; i >= 0 && candidates[i] > last; i-- {
			if f.rules[candidates[i]].matches(path) {
				last = candidates[i]
			}
		}
	}
	if last < 0 {
		return nil
	}
	return f.rules[last].owner
}
