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
	b := newInventoryBuilder(r)
	config := r.Snapshot.Config
	for _, name := range b.tree.Paths() {
		reason := format.WhyNotByName(name)
		switch {
		case !format.Candidate(name) && reason == "":
		case config.Exclude.Match(name) || !config.Include.Includes(name) && !r.used[name] && !slices.Contains(r.configFiles, name):
			b.LeftOut++
		case reason != "":
			b.addUnread(catalog.Position{File: name}, reason)
		default:
			b.add(name)
		}
	}
	for kind, count := range b.counts {
		kind.Count = count
		b.Read = append(b.Read, kind)
	}
	rank := func(kind catalog.FileCount) int {
		return slices.IndexFunc(companionKinds, func(other catalog.FileCount) bool { return other.ID == kind.ID })
	}
	slices.SortFunc(b.Read, func(x, y catalog.FileCount) int {
		return cmp.Or(rank(x)-rank(y), y.Count-x.Count, cmp.Compare(x.ID, y.ID))
	})
	return b.Inventory
}

// inventoryBuilder sorts the files into an inventory.
type inventoryBuilder struct {
	catalog.Inventory
	result *Result
	tree   tree.Tree
	counts map[catalog.FileCount]int
	// examples marks the files that events show as examples.
	examples map[string]bool
	// originals gives, for a file that holds copies, the file that counts.
	originals map[string]string
}

func newInventoryBuilder(r *Result) *inventoryBuilder {
	b := &inventoryBuilder{result: r, tree: r.Snapshot.Files.(snapshotFiles).tree, counts: map[catalog.FileCount]int{}, examples: map[string]bool{}, originals: map[string]string{}}
	for _, event := range r.Snapshot.Events {
		for _, version := range event.Versions {
			for _, example := range version.Examples {
				b.examples[example.At.File] = example.At.File != version.Message.At.File
			}
		}
	}
	for _, repeated := range r.Snapshot.Copies {
		if repeated.WholeFile {
			b.originals[repeated.File] = repeated.OriginalFile
		}
	}
	return b
}

func (b *inventoryBuilder) add(name string) {
	r := b.result
	if at, reason := b.whyUnread(name); reason != "" {
		b.addUnread(at, reason)
		return
	}
	switch parts := r.parts[name]; {
	case b.originals[name] != "":
		b.counts[copiedFile]++
		b.Copies = append(b.Copies, catalog.CopiedFile{File: name, Original: b.originals[name]})
	case len(parts) > 0 && (r.used[name] || !isEmpty(parts[0])):
		b.counts[catalog.FileCount{ID: parts[0].FileFormat.ID, Noun: parts[0].FileFormat.Noun}]++
	case slices.Contains(r.configFiles, name):
		b.counts[configFile]++
	case b.examples[name]:
		b.counts[exampleFile]++
	case manual.IsMarkdown(name) && r.used[name]:
		b.counts[markdownFile]++
	case r.used[name]:
		b.counts[referencedFile]++
	default:
		b.Other++
	}
}

// whyUnread returns the reason why a file that looks like a contract was not read, or "".
func (b *inventoryBuilder) whyUnread(name string) (at catalog.Position, reason string) {
	r, top := b.result, catalog.Position{File: name}
	file := r.files[name]
	if file == nil {
		if _, _, exists := tree.Resolve(b.tree, name); !exists && format.NamedAsContract(name) {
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
	// A page is shown, but a document in one of its code blocks is still not read.
	if r.used[name] && !manual.IsMarkdown(name) {
		return top, ""
	}
	if file.role == contractRole && r.parts[name] == nil && file.format.Kind == catalog.ServiceDocument {
		return top, "Another contract stands for it."
	}
	return top, file.whyUnread
}

func (b *inventoryBuilder) addUnread(at catalog.Position, reason string) {
	b.Unread = append(b.Unread, catalog.UnreadFile{At: at, Reason: reason})
}

// isEmpty reports whether a reader made nothing of its file but findings.
func isEmpty(p *catalog.Part) bool {
	return p.Application == nil && len(p.Uses)+len(p.Messages)+len(p.Channels)+len(p.Teams)+len(p.Domains)+
		len(p.Guides)+len(p.Flows)+len(p.Types)+len(p.Entities) == 0
}
