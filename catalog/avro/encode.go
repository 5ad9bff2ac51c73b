package avro

import (
	"crypto/md5"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
	library "github.com/twmb/avro"

	"eventbook/catalog"
	"eventbook/catalog/contract"
	"eventbook/catalog/document"
)

// Digest covers the schema with all that it refers to, documentation included.
func (s *Schema) Digest() catalog.Digest {
	whole := jsontext.Value(encode(s.root, true))
	// Sorting is only a refinement: text that cannot be sorted is digested as it is.
	_ = whole.Format(jsontext.ReorderRawObjects(true))
	return catalog.DigestOf(string(catalog.Avro), string(whole))
}

// Bundle returns the schema as one .avsc, with each named type defined at its first use.
func (s *Schema) Bundle() (catalog.Download, error) {
	if s.broken {
		return catalog.Download{}, errors.New("the schema has types that cannot be read")
	}
	whole := jsontext.Value(encode(s.root, true))
	if err := whole.Indent(jsontext.WithIndent("  ")); err != nil {
		return catalog.Download{}, fmt.Errorf("writing the schema: %w", err)
	}
	return catalog.Download{Extension: ".avsc", MediaType: "application/json", Content: append(whole, '\n')}, nil
}

// Fingerprint returns the CRC-64-AVRO of the Parsing Canonical Form in
// hexadecimal, with its bytes in the order in which a single-object message
// carries them. It is "" for a schema that cannot be read in full.
func (s *Schema) Fingerprint() string {
	if s.broken {
		return ""
	}
	return hex.EncodeToString(binary.LittleEndian.AppendUint64(nil, rabin(encode(s.root, false))))
}

// Fingerprints are the other ways in which tools print a schema's fingerprint.
type Fingerprints struct {
	// Long is the CRC-64-AVRO as the signed number that Java prints.
	Long        string
	MD5, SHA256 string
}

// Fingerprints returns empty texts for a schema that cannot be read in full.
func (s *Schema) Fingerprints() Fingerprints {
	if s.broken {
		return Fingerprints{}
	}
	canonical := encode(s.root, false)
	return Fingerprints{
		Long:   strconv.FormatInt(int64(rabin(canonical)), 10),
		MD5:    fmt.Sprintf("%x", md5.Sum(canonical)),
		SHA256: fmt.Sprintf("%x", sha256.Sum256(canonical)),
	}
}

func rabin(canonical []byte) uint64 {
	hash := library.NewRabin()
	hash.Write(canonical)
	return hash.Sum64()
}

// encode writes a type in Parsing Canonical Form or, if whole, with all its attributes.
func encode(t *avroType, whole bool) []byte {
	e := encoder{out: make([]byte, 0, 1024), whole: whole, written: map[string]bool{}}
	e.write(t, "")
	return e.out
}

type encoder struct {
	out     []byte
	whole   bool
	written map[string]bool
}

func (e *encoder) raw(text string) { e.out = append(e.out, text...) }

func (e *encoder) quote(text string) { e.out, _ = jsontext.AppendQuote(e.out, text) }

// key starts a member of the object that is being written.
func (e *encoder) key(name string) {
	if e.out[len(e.out)-1] != '{' {
		e.raw(",")
	}
	e.quote(name)
	e.raw(":")
}

func (e *encoder) pair(name, value string) {
	e.key(name)
	e.quote(value)
}

func (e *encoder) list(length int, item func(int)) {
	e.raw("[")
	for i := range length {
		if i > 0 {
			e.raw(",")
		}
		item(i)
	}
	e.raw("]")
}

func (e *encoder) write(t *avroType, namespace string) {
	bare := t.kind.primitive() && (!e.whole || t.source == nil || len(t.source.Items) == 1)
	switch {
	case t.kind == union:
		e.list(len(t.branches), func(i int) { e.write(t.branches[i], namespace) })
	case bare || t.kind == unresolved || t.kind.named() && e.written[t.name]:
		e.quote(t.tag())
	default:
		e.define(t, namespace)
	}
}

func (e *encoder) define(t *avroType, namespace string) {
	e.raw("{")
	if t.kind.named() {
		e.written[t.name] = true
		e.name(t.name, namespace)
		namespace = namespaceOf(t.name)
	}
	e.pair("type", string(t.kind))
	e.doc(t.doc)
	switch t.kind {
	case record:
		e.key("fields")
		e.list(len(t.fields), func(i int) { e.field(&t.fields[i], namespace) })
	case enum:
		e.key("symbols")
		e.list(len(t.symbols), func(i int) { e.quote(t.symbols[i]) })
	case array:
		e.key("items")
		e.write(t.elem, namespace)
	case mapKind:
		e.key("values")
		e.write(t.elem, namespace)
	case fixed:
		e.key("size")
		e.raw(strconv.Itoa(t.size))
	}
	e.attributes(t.source, "name", "namespace", "type", "doc", "fields", "symbols", "items", "values", "size")
	e.raw("}")
}

func (e *encoder) name(full, around string) {
	if !e.whole {
		e.pair("name", full)
		return
	}
	e.pair("name", shortName(full))
	if namespaceOf(full) != around {
		e.pair("namespace", namespaceOf(full))
	}
}

func (e *encoder) doc(doc string) {
	if e.whole && doc != "" {
		e.pair("doc", doc)
	}
}

func (e *encoder) field(f *field, namespace string) {
	e.raw("{")
	e.pair("name", f.name)
	e.doc(f.doc)
	e.key("type")
	e.write(f.typ, namespace)
	e.attributes(f.source, "name", "type", "doc", contract.Key)
	if e.whole && f.contract != nil {
		e.key(contract.Key)
		e.out = f.contract.AppendJSON(e.out)
	}
	e.raw("}")
}

func (e *encoder) attributes(source *document.Node, except ...string) {
	if !e.whole {
		return
	}
	for member := range source.Members() {
		if !slices.Contains(except, member.Key) {
			e.key(member.Key)
			e.out = member.AppendJSON(e.out)
		}
	}
}
