package bare

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
	"eventbook/catalog/format/copies"
	"eventbook/catalog/schema/avro"
	"eventbook/catalog/schema/jsonschema"
	"eventbook/catalog/schema/protobuf"
)

// declaredType is a type that may be shown as an event or as a shared type.
type declaredType struct {
	// message is what the type is shown as if it is an event.
	message *catalog.Message
	// eventID and typeID are its ids as either kind.
	eventID, typeID string
	// formerEventID is eventID under the former home, which typeID keeps.
	formerEventID string
	// symbol is how other types refer to it, and pattern how eventbook.yaml does.
	symbol, pattern string
	// familyKey is the same for the versions of one name.
	familyKey string
	// lineage is what those versions are called by their files, where a title may give another name.
	lineage string

	// declaration says how the type declares itself an event. It is empty if it does not.
	declaration string
	// hasContent reports that it describes a payload, and no scalar or mere list of definitions.
	hasContent bool
	// namedAsEvent reports that its name reads as something that has happened.
	namedAsEvent bool
	// namedAsCall reports that it is named as a request or a response, with no sign that it is sent as a message.
	namedAsCall bool
	references  []reference
	// envelope is nil for a type that offers no choice of events.
	envelope *envelope
	// within is the possible envelope in which the type is declared, or nil.
	within *declaredType
	// onlyAsEvent reports that its file's page stands for it if it is a shared type.
	onlyAsEvent bool
}

func (r reader) readType(s catalog.Schema) *declaredType {
	m := &catalog.Message{Kind: catalog.KindEvent, At: s.Position(), Payload: s, Description: s.Root().Description}
	root, id, eventType := r.identify(m)
	id.home = cmp.Or(r.home, id.home)
	m.Name, m.Title, m.Caption, m.HomeService = id.name, id.title, id.caption, id.home
	m.FormerName, m.FormerHome = id.formerName, id.formerHome
	m.Key = catalog.Slug(id.home) + "/" + catalog.Slug(id.lineage)
	if strings.HasSuffix(catalog.Slug(m.Name), "-command") || strings.EqualFold(r.pathInfo.folder(), "commands") {
		m.Kind = catalog.KindCommand
	}
	implied := impliedContract(root, id, eventType)
	if proto, ok := s.(*protobuf.Schema); ok && proto.Deprecated() {
		implied.Status = deprecatedAt(m.At)
	}
	m.Contract = contract.Reader{Files: r.files, Findings: &m.Findings}.Block(root.Get(contract.Key)).WithDefaults(implied)
	if s.Root().Personal {
		// The schema has read this key of the block.
		mark := root.Get(contract.Key).Get("personalData")
		m.Findings = slices.DeleteFunc(m.Findings, func(f catalog.Finding) bool { return mark != nil && f.Position == mark.Position() })
	}
	if m.Contract.Version == id.version {
		m.FormerVersion = id.outranked
	}

	former := id.underFormerHome()
	t := &declaredType{
		message: m, symbol: r.symbolOf(s, root), hasContent: hasContent(s.Root(), root),
		namedAsEvent:  eventLike(id.name) || eventLike(id.lineage),
		familyKey:     m.Key + "\x00" + catalog.Slug(id.genericName) + "\x00" + copies.UnversionedFolder(r.file.Path),
		lineage:       id.lineage,
		eventID:       id.eventID(),
		formerEventID: former.eventID(),
		typeID:        typeIDOf(m, former),
	}
	// A request in Avro is nearly always sent to a topic.
	t.namedAsCall = isCallName(id.name) && s.Format() != catalog.Avro && !speaksOfMessages(r.file.Path)
	// An enum of Protobuf is open, and so fixes nothing even while it has one value.
	if proto, ok := s.(*protobuf.Schema); eventType != nil && (!ok || typeOption(proto) != nil) {
		t.declaration = "it fixes its event type as " + eventType.Value
	} else if root.Get(contract.Key) != nil {
		t.declaration = "it has an " + contract.Key
	}
	if t.hasContent && len(r.siblings) == 0 {
		r.addExamples(m, id)
	}
	return t
}

// typeIDOf returns the id that a message has as a shared type. Links have it
// without a version that only a folder such as v0.2_RELEASE gives, as pins do.
func typeIDOf(m *catalog.Message, former *identity) string {
	name := cmp.Or(former.formerName, m.Name)
	if version := cmp.Or(m.FormerVersion, m.Contract.Version); version != nil && version.From != catalog.FromReleaseFolder {
		name += " " + version.Value
	}
	return cmp.Or(strings.Trim(catalog.Slug(former.home)+"/"+catalog.Slug(name), "/"), "schema")
}

// EventIDOf returns the id that a payload, which may be nil, has as an event while no
// contract uses it. It returns "" for a JSON Schema that does not fill its file.
func EventIDOf(payload catalog.Schema) string {
	if payload == nil {
		return ""
	}
	r := reader{pathInfo: parsePath(payload.Position().File)}
	switch s := payload.(type) {
	case *avro.Schema, *protobuf.Schema:
	case *jsonschema.Schema:
		if r.file = s.Node().File; s.Node() != r.file.Root {
			return ""
		}
	default:
		return ""
	}
	_, id, _ := r.identify(&catalog.Message{Payload: payload})
	return id.underFormerHome().eventID()
}

// readInner reads a type that is declared within another, or among a JSON Schema's definitions.
func (r reader) readInner(s catalog.Schema) *declaredType {
	r.nested = true
	return r.readType(s)
}

// symbolOf returns the symbol of a type, given the node that defines it.
func (r reader) symbolOf(s catalog.Schema, root *document.Node) string {
	if named, ok := s.(interface{ FullName() string }); ok {
		return named.FullName()
	}
	if root == r.file.Root {
		return r.file.Path
	}
	return definitionSymbol(root)
}

func definitionSymbol(definition *document.Node) string {
	return definition.File.Path + "#" + definition.Key
}

// hasContent reports whether a type describes a payload: an object, or a list or
// a choice of objects. An object without fields counts, unless it is only there
// to hold definitions. The node that defines it is nil for Protobuf.
func hasContent(t *catalog.Type, defining *document.Node) bool {
	switch t.Kind {
	case catalog.KindObject, catalog.KindMap:
		return len(t.Fields)+len(t.Variants) > 0 || defining.Get("$defs") == nil && defining.Get("definitions") == nil
	case catalog.KindUnresolved:
		// What it refers to is not known, and may well be a payload.
		return defining != nil
	}
	for inner := range t.Reachable() {
		if inner.Kind == catalog.KindObject || len(inner.Fields) > 0 {
			return true
		}
	}
	return false
}

// identify names a message by the rules of its payload's format. It also returns
// the mapping that may hold x-contract, and the event type that the payload fixes.
func (r reader) identify(m *catalog.Message) (root *document.Node, id identity, eventType *catalog.Text) {
	shown := m.Payload.Root()
	eventType = typeConstant(shown)
	switch s := m.Payload.(type) {
	case *avro.Schema:
		if id = identifyNamed(s.FullName(), r.pathInfo, m.At); isGenericName(id.name) && id.home != "" && isRowChange(shown) {
			// Debezium calls every record Envelope, in a namespace that names the table.
			id.name, id.lineage = id.home, id.home
		}
		return s.Node(), id, eventType
	case *protobuf.Schema:
		return nil, identifyMessage(s, r.pathInfo), cmp.Or(typeOption(s), eventType)
	case *jsonschema.Schema:
		if n := s.Node(); n.Get(detailTypeKey).Str() != "" {
			return n, identifyEventBridge(n, r.pathInfo), n.Get(detailTypeKey).Fact(detailTypeKey)
		} else if n.Key != "" && r.nested {
			return n, identifyDefinition(n, r.pathInfo), eventType
		} else if r.nested {
			// This is an alternative that is written in place in an envelope.
			return n, identifyJSON(n, r.pathInfo, eventType, ""), eventType
		}
	}
	m.At = r.file.Root.Position()
	return r.file.Root, identifyJSON(r.file.Root, r.pathInfo, eventType, constant(shown.Field("action"))), eventType
}

// impliedContract returns what a schema says of its contract without x-contract.
func impliedContract(root *document.Node, id identity, eventType *catalog.Text) catalog.Contract {
	c := catalog.Contract{Version: id.version, Envelope: catalog.Envelope{Type: eventType, Source: sourceOf(root)}}
	if deprecated := root.Get("deprecated"); deprecated.True() {
		c.Status = deprecatedAt(deprecated.Position())
	}
	return c
}

func deprecatedAt(at catalog.Position) *catalog.Fact[catalog.Status] {
	return &catalog.Fact[catalog.Status]{Value: catalog.Deprecated, At: at, From: "deprecated"}
}
