package bare

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
	"eventbook/catalog/schema/avro"
	"eventbook/catalog/schema/jsonschema"
	"eventbook/catalog/schema/protobuf"
)

// declaredType is one top-level type.
type declaredType struct {
	// message is what the type is shown as if it is an event.
	message *catalog.Message
	// symbol is how others refer to the type, and uses what it refers to.
	symbol string
	uses   []string
	signs
}

func (e *declaredType) format() catalog.Format { return e.message.Payload.Format() }

func (e *declaredType) sharedType(unrelated bool) *catalog.SharedType {
	m := e.message
	id := strings.Trim(catalog.Slug(m.HomeService)+"/"+catalog.Slug(m.Name+" "+m.Contract.Version.Get()), "/")
	return &catalog.SharedType{ID: cmp.Or(id, "schema"), Name: m.Name, Schema: m.Payload, Unrelated: unrelated}
}

func (r reader) readType(s catalog.Schema) *declaredType {
	m := &catalog.Message{Kind: catalog.KindEvent, At: s.Position(), Payload: s, Description: s.Root().Description}
	e := &declaredType{message: m, symbol: r.file.Path}
	e.uses = slices.DeleteFunc(slices.Clone(s.Files()), func(file string) bool { return file == r.file.Path })
	root, id, eventType := r.identify(m)
	m.Name, m.Title, m.Caption, m.HomeService = id.name, id.title, id.caption, id.home
	m.Key = catalog.Slug(id.home) + "/" + catalog.Slug(id.lineage)
	if strings.HasSuffix(catalog.Slug(m.Name), "-command") || strings.EqualFold(r.pathInfo.folder(), "commands") {
		m.Kind = catalog.KindCommand
	}
	stated := impliedContract(root, id, eventType)
	e.signs = r.signsOf(m, id, eventType != nil, root.Get(contract.Key) != nil)
	if proto, ok := s.(*protobuf.Schema); ok {
		e.symbol, e.uses, e.served = proto.FullName(), append(e.uses, proto.Uses()...), proto.FileDeclaresService()
		if proto.Deprecated() {
			stated.Status = deprecatedAt(m.At)
		}
	}
	m.Contract = contract.Reader{Files: r.files, Findings: &m.Findings}.Block(root.Get(contract.Key)).WithDefaults(stated)
	if e.record && len(r.siblings) == 0 {
		m.Examples = examples(r.files, m, id.name, id.title)
	}
	return e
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
		} else if n.Key != "" && r.file.Root.Ref() == nil {
			return n, identifyDefinition(n, r.pathInfo), eventType
		}
	}
	m.At = r.file.Root.Position()
	return r.file.Root, identifyJSON(r.file.Root, r.pathInfo, eventType, constant(shown.Field("action"))), eventType
}

// impliedContract returns what a schema says of its contract without x-contract.
func impliedContract(root *document.Node, id identity, eventType *catalog.Text) catalog.Contract {
	c := catalog.Contract{Version: id.version, Envelope: catalog.Envelope{Type: eventType, Source: root.Get(sourceKey).Fact(sourceKey)}}
	if deprecated := root.Get("deprecated"); deprecated.True() {
		c.Status = deprecatedAt(deprecated.Position())
	}
	return c
}

func deprecatedAt(at catalog.Position) *catalog.Fact[catalog.Status] {
	return &catalog.Fact[catalog.Status]{Value: catalog.Deprecated, At: at, From: "deprecated"}
}
