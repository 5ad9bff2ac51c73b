package bare

import (
	"path"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// Candidate is a schema file, with all that it says by itself about whether it holds events.
type Candidate struct {
	File string

	format catalog.FileFormat
	// digest covers every file that Read looked at.
	digest catalog.Digest

	// stem is the file's folder and name, without what differs between the
	// renderings of one schema, such as 1.2.0.json and current.yaml.
	stem string
	// unread is the format of a file that Eventbook does not read.
	unread   unreadFormat
	types    []*declaredType
	findings catalog.Findings
	// The file lies among other people's schemas, shared types, or events.
	foreign, shared, amongEvents bool
	// messaging reports that its path speaks of events, and otherPurpose that it seems to serve something else.
	messaging, otherPurpose bool
}

// SetSource records the file's format, and the digest of all that Read looked at. The loader calls it.
func (c *Candidate) SetSource(format catalog.FileFormat, digest catalog.Digest) {
	c.format, c.digest = format, digest
	for _, t := range c.types {
		t.message.FileFormat = format
	}
}

// Unread reports whether the file is in a format that Eventbook only reports.
func (c *Candidate) Unread() bool { return c.unread.name != "" }

// Read reads a schema file. The result is never nil.
func Read(files document.Files, file *document.File) *Candidate {
	p, file := parsePath(file.Path), unwrapExport(file)
	c := &Candidate{
		File: file.Path, stem: path.Join(path.Dir(file.Path), p.stemWithoutAlias()), findings: file.Findings,
		foreign: slices.ContainsFunc(p.folders, isVendorFolder), shared: p.shared(), amongEvents: isEventFolder(p.folder()),
		messaging: speaksOfEvents(file.Path),
	}
	r := reader{files: files, file: file, pathInfo: p, siblings: map[string]bool{}}
	if c.unread = unreadIn(file); c.unread.incidental {
		// The faults of such a file are no business of the catalog's.
		c.findings = nil
	}
	if c.Unread() || file.Root == nil {
		return c
	}
	c.otherPurpose = !c.messaging && r.servesOtherPurpose()
	declared := r.declared()
	if len(declared) > 1 {
		// The file's name is then that of none of its types.
		r.pathInfo.stem = ""
		for _, s := range declared {
			r.siblings[s.Root().Name] = true
		}
	}
	for _, s := range declared {
		c.types = append(c.types, r.readType(s))
	}
	if defined := r.definedEvents(); defined != nil && len(c.types) == 1 && !c.shared && !c.otherPurpose {
		c.types[0].record, c.types[0].inner = false, true
		c.types = append(c.types, defined...)
		return c
	}
	r.compareSiblings(c.types)
	return c
}

type reader struct {
	files    document.Files
	file     *document.File
	pathInfo pathInfo
	// siblings has the short names of the types of a file that declares several.
	siblings map[string]bool
}
