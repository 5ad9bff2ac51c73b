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
	"eventbook/catalog/document"
)

// maxIndentedDepth is the nesting past which indentation would be most of a bundle.
const maxIndentedDepth = 40

// Digest covers the schema with all that it refers to, documentation included.
func (s *Schema) Digest() catalog.Digest {
	return s.digest.Get(func() catalog.Digest {
		whole := jsontext.Value(encode(s.root(), wholeForm).out)
		// Sorting is only a refinement: text that cannot be sorted is digested as it is.
		_ = whole.Format(jsontext.ReorderRawObjects(true))
		return catalog.DigestOf(string(catalog.Avro), string(whole))
	})
}

// Bundle returns the schema as one .avsc, with each named type defined at its first use.
func (s *Schema) Bundle() (catalog.Download, error) { return s.bundle(wholeForm) }

// BundleForGenerators is Bundle in a form that is safe to give to a generator of types.
func (s *Schema) BundleForGenerators() (catalog.Download, error) { return s.bundle(generatorForm) }

func (s *Schema) bundle(f form) (catalog.Download, error) {
	if s.broken {
		return catalog.Download{}, errors.New("the schema has types that cannot be read")
	}
	root := s.root()
	if root.kind.named() && shortName(root.name) == "" {
		// No library reads a type without a name. Nothing can refer to it, so a copy will do.
		named := *root
		named.name += "Payload"
		root = &named
	}
	e := encode(root, f)
	if len(e.out) > document.MaxFileSize {
		return catalog.Download{}, fmt.Errorf("the schema is larger than %d MiB as one file", document.MaxFileSize>>20)
	}
	whole := jsontext.Value(e.out)
	if e.maxDepth <= maxIndentedDepth {
		if err := whole.Indent(jsontext.WithIndent("  ")); err != nil {
			return catalog.Download{}, fmt.Errorf("writing the schema: %w", err)
		}
	}
	return catalog.Download{Extension: ".avsc", MediaType: "application/json", Content: append(whole, '\n')}, nil
}

// Fingerprint returns the CRC-64-AVRO of the Parsing Canonical Form in
// hexadecimal, with its bytes in the order in which a single-object message
// carries them. It is "" for a schema that cannot be read in full.
func (s *Schema) Fingerprint() string { return s.fingerprints.crc }

// Fingerprints are the other ways in which tools print a schema's fingerprint.
type Fingerprints struct {
	// Long is the CRC-64-AVRO as the signed number that Java prints.
	Long        string
	MD5, SHA256 string
}

// Fingerprints returns empty texts for a schema that cannot be read in full.
func (s *Schema) Fingerprints() Fingerprints { return s.fingerprints.others }

// fingerprints are taken while the schema is read. Search needs them all, and later
// each would cost a second reading.
type fingerprints struct {
	crc    string
	others Fingerprints
}

func fingerprintsOf(root *avroType) fingerprints {
	canonical := encode(root, canonicalForm).out
	crc := rabin(canonical)
	return fingerprints{spellFingerprint(crc), Fingerprints{
		Long:   strconv.FormatInt(int64(crc), 10),
		MD5:    fmt.Sprintf("%x", md5.Sum(canonical)),
		SHA256: fmt.Sprintf("%x", sha256.Sum256(canonical)),
	}}
}

func spellFingerprint(crc uint64) string {
	return hex.EncodeToString(binary.LittleEndian.AppendUint64(nil, crc))
}

func rabin(canonical []byte) uint64 {
	hash := library.NewRabin()
	hash.Write(canonical)
	return hash.Sum64()
}

// IsRecursive reports whether some record of the schema holds itself.
func (s *Schema) IsRecursive() bool {
	finished := map[*avroType]bool{}
	var loops func(t *avroType) bool
	loops = func(t *avroType) bool {
		if done, met := finished[t]; met || t == nil {
			return met && !done
		}
		finished[t] = false
		found := loops(t.elem) || slices.ContainsFunc(t.branches, loops) || slices.ContainsFunc(t.fields, func(f field) bool { return loops(f.typ) })
		finished[t] = true
		return found
	}
	return loops(s.root())
}
