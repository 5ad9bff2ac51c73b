// Package asyncapi reads an AsyncAPI document, of version 2.0 to 3.1, into a
// Part. It shows all that can be read, and reports each fault where it stands.
package asyncapi

import (
	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
	"eventbook/catalog/schema"
)

// Options says how a document's author meant it.
type Options struct {
	// PublishMeansSend reads an AsyncAPI 2 publish operation as what the
	// application sends, which is the opposite of the specification.
	PublishMeansSend bool
}

// Is reports whether a file is an AsyncAPI document, of any version.
func Is(file *document.File) bool {
	declared := file.Root.Get("asyncapi")
	return declared != nil && (versionNumber.MatchString(declared.Str()) ||
		file.Root.Get("channels") != nil && file.Root.Get("info") != nil)
}

// reader holds what has been read of one document. Its maps go by the node
// that defines a thing, so that each is read once however often it is used.
type reader struct {
	files   document.Files
	root    *document.Node
	options Options
	// version is that of the document being looked at, and declared this one's.
	version, declared version
	part              *catalog.Part
	// findings is the part's list, or that of the message being read.
	findings *catalog.Findings
	schemas  *schema.Reader
	// secrets knows the credentials that references bring in. Parsing has left those where they stand.
	secrets *document.SecretFinder

	targets       map[*document.Node]*document.Node
	servers       map[*document.Node]*catalog.Server
	channels      map[*document.Node]*channel
	messages      map[*document.Node]*catalog.Message
	unreachable   map[reference]*catalog.Message
	componentKeys map[*document.Node]string
	usedSchemas   map[*document.Node]bool
	bindingsAt    map[*document.Node][]catalog.Binding
	blocks        map[*document.Node]catalog.Contract
	merged        map[[2]*document.Node]*document.Node
	checked       map[*document.Node]bool
	ids           map[uniqueID]*document.Node
	// directionWarned reports that the direction of an operation has been asked about.
	directionWarned bool
	// tooManyUses and mergedMembers keep track of the limits.
	tooManyUses   bool
	mergedMembers int
}

func newReader(files document.Files, file *document.File, part *catalog.Part) *reader {
	return &reader{
		files: files, root: file.Root, part: part, findings: &part.Findings,
		schemas:     schema.NewReader(files),
		secrets:     document.NewSecretFinder(files),
		targets:     map[*document.Node]*document.Node{},
		servers:     map[*document.Node]*catalog.Server{},
		channels:    map[*document.Node]*channel{},
		messages:    map[*document.Node]*catalog.Message{},
		unreachable: map[reference]*catalog.Message{},
		usedSchemas: map[*document.Node]bool{},
		bindingsAt:  map[*document.Node][]catalog.Binding{},
		blocks:      map[*document.Node]catalog.Contract{},
		merged:      map[[2]*document.Node]*document.Node{},
		checked:     map[*document.Node]bool{},
		ids:         map[uniqueID]*document.Node{},
	}
}

// Read reads a document with all that it refers to. The result is never nil.
func Read(files document.Files, file *document.File, options Options) *catalog.Part {
	part := &catalog.Part{File: file.Path}
	r := newReader(files, file, part)
	r.options = options
	if !r.readVersion() {
		return part
	}
	r.declared = r.version
	r.readApplication()
	r.readUses()
	r.check(r.root, &documentSpec)
	r.checkUnusedSchemas()
	r.dropFindingsOfMessages()
	return part
}

// follow returns what a node stands for, and reports a reference that leads nowhere.
func (r *reader) follow(n *document.Node) *document.Node {
	target, findings := r.resolve(n)
	r.findings.Add(findings...)
	return target
}

// followSilently follows a reference in silence. It suits schemas, whose readers report
// what is wrong with them and know fragments that are no JSON Pointer.
func (r *reader) followSilently(n *document.Node) *document.Node {
	target, _ := r.resolve(n)
	return target
}

// resolve remembers where references lead, since reading and checking each follow them.
func (r *reader) resolve(n *document.Node) (*document.Node, catalog.Findings) {
	if n.Ref() == nil {
		return n, nil
	}
	if target := r.targets[n]; target != nil {
		return target, nil
	}
	var findings catalog.Findings
	target := document.Follow(r.files, n, &findings)
	if len(findings) == 0 {
		r.targets[n] = target
	}
	return target, findings
}

// get returns a member of an object, after following its references.
func (r *reader) get(n *document.Node, key string) *document.Node { return r.follow(n.Get(key)) }

func (r *reader) contracts() contract.Reader {
	return contract.Reader{Files: r.files, Findings: r.findings}
}
