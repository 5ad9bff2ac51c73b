package bare

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/avro"
	"eventbook/catalog/contract"
	"eventbook/catalog/document"
	"eventbook/catalog/jsonschema"
	"eventbook/catalog/protobuf"
)

// Candidate is a schema file, with all that it says by itself about whether it holds events.
type Candidate struct {
	File string
	// Digest covers every file that Read looked at. The loader sets it.
	Digest catalog.Digest

	// stem is the file's folder and name, without what differs between the
	// renderings of one schema, such as 1.2.0.json and current.yaml.
	stem     string
	entries  []*entry
	findings catalog.Findings
	// The file lies among other people's schemas, shared types, or events.
	foreign, shared, amongEvents bool
	// messaging reports that its path speaks of events, and otherPurpose that it seems to serve something else.
	messaging, otherPurpose bool
}

// entry is one top-level type.
type entry struct {
	// message is what the type is shown as if it is an event.
	message *catalog.Message
	// symbol is how others refer to the type, and uses what it refers to.
	symbol string
	uses   []string
	signs
}

func (e *entry) format() catalog.Format { return e.message.Payload.Format() }

func (e *entry) sharedType(unrelated bool) *catalog.SharedType {
	m := e.message
	id := strings.Trim(catalog.Slug(m.Home)+"/"+catalog.Slug(m.Name+" "+m.Contract.Version.Get()), "/")
	return &catalog.SharedType{ID: cmp.Or(id, "schema"), Name: m.Name, Schema: m.Payload, Unrelated: unrelated}
}

// Read reads a schema file. The result is never nil.
func Read(files document.Files, file *document.File) *Candidate {
	p, file := placeOf(file.Path), unwrapped(file)
	c := &Candidate{
		File: file.Path, stem: path.Join(path.Dir(file.Path), p.rendered()), findings: file.Findings,
		foreign: slices.ContainsFunc(p.folders, foreignFolder), shared: p.shared(), amongEvents: eventFolder(p.folder()),
		messaging: speaksOfEvents(file.Path),
	}
	r := reader{files: files, file: file, place: p, siblings: map[string]bool{}}
	if Unread(file.Path) || file.Root == nil {
		return c
	}
	c.otherPurpose = !c.messaging && r.servesOtherPurpose()
	declared := r.declared()
	if len(declared) > 1 {
		// The file's name is then that of none of its types.
		r.place.stem = ""
		for _, s := range declared {
			r.siblings[s.Root().Name] = true
		}
	}
	for _, s := range declared {
		c.entries = append(c.entries, r.entry(s))
	}
	if defined := r.definedEvents(); defined != nil && len(c.entries) == 1 && !c.shared && !c.otherPurpose {
		c.entries[0].record, c.entries[0].inner = false, true
		c.entries = append(c.entries, defined...)
		return c
	}
	r.compareSiblings(c.entries)
	return c
}

type reader struct {
	files document.Files
	file  *document.File
	place place
	// siblings has the short names of the types of a file that declares several.
	siblings map[string]bool
}

func (r reader) entry(s catalog.Schema) *entry {
	m := &catalog.Message{Kind: catalog.KindEvent, At: s.Position(), Payload: s, Description: s.Root().Description}
	e := &entry{message: m, symbol: r.file.Path}
	e.uses = slices.DeleteFunc(slices.Clone(s.Files()), func(file string) bool { return file == r.file.Path })
	eventType := typeConstant(s.Root())
	var id identity
	var root *document.Node
	switch s := s.(type) {
	case *jsonschema.Schema:
		if n := s.Node(); n.Get(detailTypeKey).Str() != "" {
			root, id, eventType = n, identifyBridged(n, r.place), n.Get(detailTypeKey).Fact(detailTypeKey)
			break
		} else if n.Key != "" && r.file.Root.Ref() == nil {
			root, id = n, identify(n.Key, r.place, m.At)
			break
		}
		root, m.At = r.file.Root, r.file.Root.Position()
		id = identifyJSON(root, r.place, eventType, constant(s.Root().Field("action")))
	case *avro.Schema:
		root, id = s.Node(), identify(s.FullName(), r.place, m.At)
	case *protobuf.Schema:
		id, eventType = identify(s.FullName(), r.place, m.At), cmp.Or(typeOption(s), eventType)
		e.symbol, e.uses = s.FullName(), append(e.uses, s.Uses()...)
	}
	m.Name, m.Title, m.Home = id.name, id.title, id.home
	m.Key = catalog.Slug(id.home) + "/" + catalog.Slug(id.lineage)
	if strings.HasSuffix(catalog.Slug(m.Name), "-command") || strings.EqualFold(r.place.folder(), "commands") {
		m.Kind = catalog.KindCommand
	}
	m.Contract = contract.Reader{Files: r.files, Findings: &m.Findings}.Block(root.Get(contract.Key)).Over(implied(root, id, eventType))
	e.signs = r.signsOf(m, id, eventType != nil, root.Get(contract.Key) != nil)
	if proto, ok := s.(*protobuf.Schema); ok {
		e.served = proto.BesideService()
	}
	if e.record && len(r.siblings) == 0 {
		m.Examples = examples(r.files, m, id.name, id.title)
	}
	return e
}

// implied returns what a schema says of its contract without x-contract.
func implied(root *document.Node, id identity, eventType *catalog.Text) catalog.Contract {
	c := catalog.Contract{Version: id.version, Envelope: catalog.Envelope{Type: eventType, Source: root.Get(sourceKey).Fact(sourceKey)}}
	if deprecated := root.Get("deprecated"); deprecated.True() {
		c.Status = &catalog.Fact[catalog.Status]{Value: catalog.Deprecated, At: deprecated.Position(), From: "deprecated"}
	}
	return c
}

// compareSiblings notes what the types of one file say about each other.
func (r reader) compareSiblings(entries []*entry) {
	inner := map[string]bool{}
	for _, e := range entries {
		if len(entries) == 1 {
			break
		}
		used := r.siblingsIn(e.message.Payload.Root())
		for _, name := range used {
			inner[name] = true
		}
		// Avro refers to files, so within one file its types need symbols of their own.
		if e.format() == catalog.Avro {
			e.symbol = r.file.Path + "#" + e.message.Payload.Root().Name
			for _, name := range used {
				e.uses = append(e.uses, r.file.Path+"#"+name)
			}
		}
	}
	// A file such as events.proto holds events, whatever their names.
	named := !eventFolder(placeOf(r.file.Path).stem) && slices.ContainsFunc(entries, func(e *entry) bool { return e.marked || e.eventLike })
	for _, e := range entries {
		e.inner, e.outshone = inner[e.message.Payload.Root().Name], named
		if topic := r.place.topic; topic != "" && !e.inner {
			e.marked = true
			e.message.Routes = []*catalog.Route{{Address: topic, At: e.message.At}}
		}
	}
}

// siblingsIn returns the file's other types that a type holds directly.
func (r reader) siblingsIn(root *catalog.Type) (names []string) {
	seen := map[*catalog.Type]bool{}
	for queue := []*catalog.Type{root}; len(queue) > 0; queue = queue[1:] {
		t := queue[0]
		if t == nil || seen[t] {
			continue
		}
		if seen[t] = true; t.Name != root.Name && r.siblings[t.Name] {
			names = append(names, t.Name)
			continue
		}
		queue = append(append(queue, t.Elem), t.Variants...)
		for _, field := range t.Fields {
			queue = append(queue, field.Type)
		}
	}
	return names
}
