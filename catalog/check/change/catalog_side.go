package change

import (
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/check/change/internal/datadiff"
	"eventbook/catalog/document"
	"eventbook/catalog/format/manual"
	"eventbook/catalog/schema"
)

// bodyKey is the key under which the outline of a Markdown file has its text.
const bodyKey = "text"

// catalogSide is one of the two states in a comparison of files.
type catalogSide struct {
	*catalog.Snapshot
	files     document.Files
	inventory map[string]document.InventoryItem
	// changed lists the files that the other state lacks, or reads differently.
	changed []string
	// touched holds the versions of events that are read from such a file.
	touched []*catalog.Event
	// entered marks the files that a reference has led to from another.
	entered  map[string]bool
	targets  map[*document.Node]*document.Node
	outlines map[*document.Node]*document.Node
	// payloads, services and schemaFiles, by folder, are indexes that are built on first use.
	schemaFiles map[string][]string
	payloads    map[catalog.Digest]bool
	services    map[string]*catalog.Service
	// repeatedRoutes holds the channels of the copies of each message.
	repeatedRoutes map[*catalog.Message][]*catalog.Route
	coverage
}

func newSideOf(snapshot *catalog.Snapshot, files document.Files, inventory map[string]document.InventoryItem) *catalogSide {
	return &catalogSide{
		Snapshot: snapshot, files: files, inventory: inventory, entered: map[string]bool{},
		targets: map[*document.Node]*document.Node{}, outlines: map[*document.Node]*document.Node{},
	}
}

// newCatalogSide returns one snapshot as it differs from another. Both must come from a load.
func newCatalogSide(own, other *catalog.Snapshot) *catalogSide {
	files, otherFiles := own.Files.(document.Contents), other.Files.(document.Contents)
	s := newSideOf(own, files, files.Inventory())
	others := otherFiles.Inventory()
	for name, item := range s.inventory {
		if others[name] != item {
			s.changed = append(s.changed, name)
		}
	}
	slices.Sort(s.changed)
	for _, event := range own.Events {
		for _, version := range event.Versions {
			if same := withVersion(versionsOf(other.Event(event.ID)), version.Version()); same == nil || same.Revision != version.Revision {
				s.touched = append(append(s.touched, version), version.OtherSenders...)
			}
		}
	}
	return s
}

// changedWithRole returns the changed files that have one of some roles.
func (s *catalogSide) changedWithRole(roles ...document.FileRole) []string {
	return slices.DeleteFunc(slices.Clone(s.changed), func(name string) bool { return !slices.Contains(roles, s.inventory[name].Role) })
}

// resolve follows one reference. It is a datadiff.Resolver.
func (s *catalogSide) resolve(n *document.Node) *document.Node {
	ref := n.Ref()
	if ref == nil || ref.File == nil {
		return nil
	}
	target, known := s.targets[ref]
	if !known {
		// The load has reported what is wrong with the reference.
		var reported catalog.Findings
		if target = document.Resolve(s.files, ref, &reported); target != nil && target.File.Path != ref.File.Path {
			s.entered[target.File.Path] = true
		}
		target = s.asData(target)
		s.targets[ref] = target
	}
	return target
}

// asData returns the outline of a whole file of text, and any other node as it is.
func (s *catalogSide) asData(n *document.Node) *document.Node {
	if n.Kind() != document.String || n != n.File.Root {
		return n
	}
	if s.outlines[n] == nil {
		s.outlines[n] = n
		if isSource(n.File.Path) {
			s.outlines[n] = datadiff.Outline(n)
		} else if manual.IsMarkdown(n.File.Path) && s.inventory[n.File.Path].Role == document.ContractFile {
			s.outlines[n] = markdownOutline(n.File)
		}
	}
	return s.outlines[n]
}

// isSource reports whether a file is source text of statements and braces.
func isSource(file string) bool { return schema.FormatOfFile(file) == catalog.Protobuf }

// markdownOutline returns a file's front matter, with its text as one more member.
func markdownOutline(file *document.File) *document.Node {
	source := manual.Split(file)
	outline := &document.Node{Type: document.Object, File: file, Line: 1}
	for member := range source.Matter.Members() {
		outline.Items = append(outline.Items, *member)
	}
	outline.Items = append(outline.Items, document.Node{Key: bodyKey, Type: document.String, Text: source.Body, File: file, Line: int32(source.At.Line)})
	return outline
}

// documents returns the roots of a file's documents, of which YAML may have several. The name may be "".
func (s *catalogSide) documents(name string) (roots []*document.Node) {
	if name == "" {
		return nil
	}
	for file := s.files.Open(name); file != nil; file = file.Next {
		if file.Root != nil {
			roots = append(roots, s.asData(file.Root))
		}
	}
	return roots
}

// readError returns the finding that says why a file cannot be parsed, or nil if it can.
func (s *catalogSide) readError(name string) *catalog.Finding {
	if file := s.files.Open(name); file != nil && file.Root == nil && len(file.Findings) > 0 {
		return &file.Findings[0]
	}
	return nil
}
