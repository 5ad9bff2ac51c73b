package bare

import (
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// Candidate is a schema file, with all that it says by itself: the types that it
// declares, and what they refer to. Classify decides which of them are events.
type Candidate struct {
	File string

	format catalog.FileFormat
	// digest covers every file that Read looked at.
	digest catalog.Digest
	// unread is the format of a file that Eventbook does not read.
	unread unreadFormat
	types  []*declaredType
	// apiSymbols are the types that the file's API takes or returns.
	apiSymbols []string
	// apart is what the file's path says against it holding events.
	apart pathSign
	// namedByVersion reports that the file is called 1.2.0.json or current.yaml.
	namedByVersion bool
	findings       catalog.Findings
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

// IsHTTPAPI reports whether the file is an OpenAPI document without webhooks,
// which is read only to learn which schemas are its requests and responses.
func (c *Candidate) IsHTTPAPI() bool { return c.unread.name == httpAPI }

// WhyUnread says in a sentence why such a file is not read.
func (c *Candidate) WhyUnread() string { return c.unread.reason() }

// reader reads one schema file.
type reader struct {
	files    document.Files
	file     *document.File
	pathInfo pathInfo
	// siblings has the short names of the top-level types of a file that declares several.
	siblings map[string]bool
	// nested reports that the type being read is not at the top level.
	nested bool
	// home is the service that the file states for all its types, or "".
	home string
}

// Read reads a schema file. The result is never nil.
func Read(files document.Files, file *document.File) *Candidate {
	r := reader{files: files, file: unwrapExport(file), pathInfo: parsePath(file.Path), siblings: map[string]bool{}}
	c := &Candidate{File: file.Path, findings: r.file.Findings, apart: r.pathSign(), unread: unreadIn(r.file)}
	name, _ := cutVersion(schemaStem(file.Path))
	c.namedByVersion = standsForVersion(name)
	if c.unread.incidental {
		// The faults of such a file are no business of the catalog's.
		c.findings = nil
	}
	if isHTTPAPI(r.file.Root) {
		c.apiSymbols = document.FilesReached(files, file)
		if components := componentEvents(r.file.Root); components != nil {
			c.unread, c.types = unreadFormat{}, r.readComponents(components)
			return c
		}
	}
	if c.Unread() || r.file.Root == nil {
		return c
	}
	if contents := templateSchemas(r.file.Root); contents != nil {
		types, findings := r.readTemplate(contents)
		c.types, c.findings = types, slices.Concat(c.findings, findings)
		return c
	}
	c.types = r.readTypes()
	if strings.EqualFold(path.Ext(file.Path), ".proto") {
		c.apiSymbols = r.grpcSymbols(c.types)
	} else if r.file.Root.Get("protocol") != nil {
		c.apiSymbols = r.avroCallSymbols(c.types)
	}
	return c
}

// readTypes returns the file's top-level types, and the events that are declared within them.
func (r reader) readTypes() []*declaredType {
	declared := r.declared()
	if len(declared) > 1 {
		// The file's name is then that of none of its types.
		r.pathInfo.stem = ""
		for _, s := range declared {
			r.siblings[s.Root().Name] = true
		}
	}
	var types, inner []*declaredType
	for _, s := range declared {
		t := r.readType(s)
		t.references = r.referencesOf(t)
		types, inner = append(types, t), append(inner, r.readEnvelope(t)...)
	}
	r.addTopic(types)
	if len(types) == 1 && len(inner) == 0 {
		inner = r.definedEvents()
		if !types[0].hasContent {
			// A file that only holds definitions is no version of the one that has its name.
			types[0].familyKey += "\x00definitions"
		}
	}
	types = append(types, inner...)
	for _, t := range types {
		t.pattern = r.file.Path
		if len(types) > 1 {
			t.pattern += "#" + t.message.Name
		}
	}
	return types
}

// addTopic puts the types of a file such as gates-value.avsc on that topic,
// except those that another type of the file holds.
func (r reader) addTopic(types []*declaredType) {
	topic := r.pathInfo.topic
	// In common/price-value.json, the last word is only a part of the name.
	if topic == "" || r.isJSONSchema() && isSharedFolder(r.pathInfo.folder()) {
		return
	}
	inner := usedSymbols(types)
	for _, t := range types {
		if !inner[t.symbol] {
			t.declaration = "its file is named after the topic " + topic
			t.message.Routes = []*catalog.Route{{Address: topic, At: t.message.At}}
		}
	}
}

// usedSymbols returns what some types refer to, apart from themselves.
func usedSymbols(types []*declaredType) map[string]bool {
	used := map[string]bool{}
	for _, t := range types {
		for _, ref := range t.references {
			if ref.symbol != t.symbol {
				used[ref.symbol] = true
			}
		}
	}
	return used
}
