package load

import (
	"cmp"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/format"
	"eventbook/catalog/format/manual"
	"eventbook/catalog/source/tree"
)

// These are what a file is read as when it is no contract itself.
var (
	referencedFile = catalog.FileCount{ID: "referenced", Noun: "referenced file"}
	markdownFile   = catalog.FileCount{ID: "markdown", Noun: "Markdown page"}
	exampleFile    = catalog.FileCount{ID: "example", Noun: "example"}
	copiedFile     = catalog.FileCount{ID: "copy", Noun: "duplicate"}
	configFile     = catalog.FileCount{ID: "configuration", Noun: "configuration file"}

	companionKinds = []catalog.FileCount{referencedFile, markdownFile, exampleFile, copiedFile, configFile}
)

// Inventory accounts for every file of the tree that could have been a part of the catalog.
func (r *Result) Inventory() catalog.Inventory {
	c := newCensus(r)
	config := r.Snapshot.Config
	for _, name := range c.tree.Paths() {
		reason := format.WhyNotByName(name)
		switch {
		case !format.Candidate(name) && reason == "":
		case config.Exclude.Match(name) || !config.Include.Includes(name) && !r.used[name] && !slices.Contains(r.configFiles, name):
			c.LeftOut++
		case reason != "":
			c.addUnread(catalog.Position{File: name}, reason)
		default:
			c.add(name)
		}
	}
	for kind, count := range c.counts {
		kind.Count = count
		c.Read = append(c.Read, kind)
	}
	rank := func(kind catalog.FileCount) int {
		return slices.IndexFunc(companionKinds, func(other catalog.FileCount) bool { return other.ID == kind.ID })
	}
	slices.SortFunc(c.Read, func(a, b catalog.FileCount) int {
		return cmp.Or(rank(a)-rank(b), b.Count-a.Count, cmp.Compare(a.ID, b.ID))
	})
	return c.Inventory
}

// census is an inventory while it is being taken.
type census struct {
	catalog.Inventory
	result *Result
	tree   tree.Tree
	counts map[catalog.FileCount]int
	// examples marks the files that events show as examples.
	examples map[string]bool
	// originals gives, for a file that holds copies, the file that counts.
	originals map[string]string
}

func newCensus(r *Result) *census {
	c := &census{result: r, tree: r.Snapshot.Files.(snapshotFiles).tree, counts: map[catalog.FileCount]int{}, examples: map[string]bool{}, originals: map[string]string{}}
	for _, event := range r.Snapshot.Events {
		for _, version := range event.Versions {
			for _, example := range version.Examples {
				c.examples[example.At.File] = example.At.File != version.Message.At.File
			}
		}
	}
	for _, repeated := range r.Snapshot.Copies {
		if repeated.WholeFile {
			c.originals[repeated.File] = repeated.OriginalFile
		}
	}
	return c
}

func (c *census) add(name string) {
	r := c.result
	if at, reason := c.whyUnread(name); reason != "" {
		c.addUnread(at, reason)
		return
	}
	switch parts := r.parts[name]; {
	case c.originals[name] != "":
		c.counts[copiedFile]++
		c.Copies = append(c.Copies, catalog.CopiedFile{File: name, Original: c.originals[name]})
	case len(parts) > 0 && (r.used[name] || !isEmpty(parts[0])):
		c.counts[catalog.FileCount{ID: parts[0].FileFormat.ID, Noun: parts[0].FileFormat.Noun}]++
	case slices.Contains(r.configFiles, name):
		c.counts[configFile]++
	case c.examples[name]:
		c.counts[exampleFile]++
	case manual.IsMarkdown(name) && r.used[name]:
		c.counts[markdownFile]++
	case r.used[name]:
		c.counts[referencedFile]++
	default:
		c.Other++
	}
}

// whyUnread returns the reason why a file that looks like a contract was not read, or "".
func (c *census) whyUnread(name string) (at catalog.Position, reason string) {
	r, top := c.result, catalog.Position{File: name}
	file := r.files[name]
	if file == nil {
		if _, _, exists := tree.Resolve(c.tree, name); !exists && format.NamedAsContract(name) {
			return top, "It is a link that leads nowhere, or to a file that Eventbook may not read."
		}
		return top, ""
	}
	if cause, failed := r.AsWritten().syntaxErrors[name]; failed && (file.role != unrelated || r.used[name]) {
		return cause.Position, cause.Message
	}
	if read := r.schemas[name]; read != nil && read.value != nil && read.value.Unread() {
		return top, read.value.WhyUnread()
	}
	if read := r.contracts[name]; read != nil && len(read.failure) > 0 {
		return read.failure[0].Position, read.failure[0].Message
	}
	if parts := r.parts[name]; len(parts) == 1 && isEmpty(parts[0]) && len(parts[0].Findings) > 0 {
		return parts[0].Findings[0].Position, parts[0].Findings[0].Message
	}
	if r.used[name] {
		return top, ""
	}
	if file.role == contractRole && r.parts[name] == nil && file.format.Kind == catalog.ServiceDocument {
		return top, "Another contract stands for it."
	}
	return top, file.whyUnread
}

func (c *census) addUnread(at catalog.Position, reason string) {
	c.Unread = append(c.Unread, catalog.UnreadFile{At: at, Reason: reason})
}

// isEmpty reports whether a reader made nothing of its file but findings.
func isEmpty(p *catalog.Part) bool {
	return p.Application == nil && len(p.Uses)+len(p.Messages)+len(p.Channels)+len(p.Teams)+len(p.Domains)+
		len(p.Guides)+len(p.Flows)+len(p.Types)+len(p.Entities) == 0
}
