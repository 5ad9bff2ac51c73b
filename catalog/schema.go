package catalog

import "context"

// Format is a schema language.
type Format string

// The formats that Eventbook reads.
const (
	JSONSchema Format = "jsonschema"
	Avro       Format = "avro"
	Protobuf   Format = "protobuf"
)

// Title returns the name by which people know the format.
func (f Format) Title() string {
	return map[Format]string{JSONSchema: "JSON Schema", Avro: "Avro", Protobuf: "Protobuf"}[f]
}

// Schema is a payload's or a header set's schema in any format. Its methods
// are safe for concurrent use, and costly ones do their work on first use.
type Schema interface {
	Format() Format
	// Position is where the root type is defined, after following references.
	Position() Position
	// Root is the schema as it is displayed. It is never nil.
	Root() *Type
	// Files lists the files that the schema is read from, its own first.
	Files() []string
	// Findings lists what went wrong while reading it.
	Findings() Findings
	// Digest covers the schema's content with all that it refers to. File
	// names, positions and layout do not count.
	Digest() Digest
	// Validator compiles the schema. It returns nil when the schema is broken,
	// with findings for the faults that only compiling reveals.
	Validator() (Validator, Findings)
	// Bundle returns the schema as one self-contained download.
	Bundle() (Download, error)
}

// Validator checks payloads against a schema. It is safe for concurrent use.
type Validator interface {
	// Validate returns what is wrong with one JSON value, or nothing.
	Validate(payload []byte) []Violation
	// ValidateContext is Validate, but stops when the context ends. The value is then unchecked.
	ValidateContext(ctx context.Context, payload JSON) []Violation
}

// The rules of a violation that says nothing of whether the payload is valid.
const (
	ViolationLimit     = "limit"     // The payload is past a stated limit.
	ViolationUnchecked = "unchecked" // The check could not be made, or was not finished.
)

// Violation is one way in which a payload fails its schema. It never holds a
// value from the payload, which may be personal.
type Violation struct {
	// Path is the place in the payload, as in "lines[2].sku"; "" is the whole.
	Path string
	// Rule is the broken constraint, as in "required", "type" or "maxLength".
	Rule    string
	Message string
}

// Unchecked reports that the payload is not known to be valid, nor to be invalid.
func (v Violation) Unchecked() bool { return v.Rule == ViolationUnchecked || v.Rule == ViolationLimit }

// Download is a file made for the user.
type Download struct {
	// Extension is the file name's ending, as in ".schema.json".
	Extension string
	MediaType string
	Content   []byte
}

// Answer is a verdict that may be undecided.
type Answer uint8

// The answers.
const (
	Unknown Answer = iota
	Yes
	No
)

// Compatibility says whether a reader reads all that a writer can write.
type Compatibility struct {
	Answer Answer
	// Reasons says where and why not, or what could not be decided.
	Reasons []Reason
	// Counterexample is a payload that the writer's validator accepts and the reader
	// cannot read. It is empty when none was found.
	Counterexample JSON
}
