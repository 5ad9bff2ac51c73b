package catalog

import "slices"

// JSON is a value as compact JSON text, with numbers digit for digit. The
// empty JSON is no value, which differs from "null".
type JSON string

// Kind is what sort of value a Type describes.
type Kind uint8

// The kinds.
const (
	KindAny Kind = iota
	KindNull
	KindBoolean
	KindInteger
	KindNumber
	KindString
	KindBytes
	KindObject
	KindArray
	KindMap
	// KindUnion is a choice between Variants that have nothing in common.
	KindUnion
	// KindUnresolved stands for a reference that leads nowhere. Name holds it.
	KindUnresolved
)

// ContentModel says whether an object may carry fields that it does not declare.
type ContentModel uint8

// The content models. A JSON Schema that does not say is open, but Undeclared.
const (
	Undeclared ContentModel = iota
	Open
	Closed
)

// Type is the display model of a schema, the same for every format. Types
// form a graph: a named type is shared by its uses and may contain itself, so
// walk one with Rows, AllInner or Reachable.
type Type struct {
	Kind     Kind
	Content  ContentModel
	Nullable bool
	// Extensible marks an Avro enum with a default, which its readers take for
	// any value that they do not know.
	Extensible bool
	// Personal marks a type that is stated to be personal data wherever it is used, in itself or in a part of its allOf.
	Personal bool
	// Name is the short name of a named type, such as "Money".
	Name string
	// Native is the format's own word where it is not the Kind's: "long", "sint64".
	Native string
	// Format is a JSON Schema format or an Avro logical type. A Protobuf
	// Timestamp is a string of format "date-time".
	Format      string
	Description string
	Fields      []Field
	// Elem is the type of an array's items or of a map's values. On an object
	// it is the type of the fields that are not declared.
	Elem *Type
	// Variants are alternatives, of a union or beside an object's own Fields.
	Variants []*Type
	// Enum lists the values allowed. A constant is an Enum of one.
	Enum        []Value
	Constraints []Constraint
	Examples    []JSON
	Annotations []Annotation
	// Restrictions are the rules that the members above cannot express.
	Restrictions []Restriction
	// ElemNotes and VariantNotes hold what the schema says where it uses Elem and
	// each variant, which may be shared types. Read them through Inner.
	ElemNotes    *Notes
	VariantNotes []Notes
}

// Notes are what a schema says about one use of a type, other than as a field.
type Notes struct {
	// Case says when a variant applies that is not freely chosen, as in "When
	// `mode` is `air`" or "Item 1". Names and values stand between backticks.
	Case        string
	Description string
	// Contract is nil when nothing is stated.
	Contract *FieldContract
}

// Expression is a rule in CEL, which Eventbook compares but does not evaluate.
type Expression struct {
	// Field names the field that it is on, or is empty for the whole message.
	// Within is what of that field it is about, such as "repeated.items", or is empty for all of it.
	Field, Within string
	Source        string
	// Conditions must all hold. Each has one spelling, and one that is a bound is named like a minimum or a maximum.
	Conditions []Constraint
}

// Restriction is a rule on a value in words, such as a condition or a negation.
type Restriction struct {
	// Keyword is the schema's word for the rule, as in "if" or "not".
	Keyword string
	// Text is a sentence, in which names and values stand between backticks. If
	// it ends in a colon, Options or Source go on from there.
	Text    string
	Options []string
	// Source is the rule as it is written, where words cannot say all of it.
	Source JSON
	// Unread is set when the rule is a hole: a reference that could not be read.
	Unread string
	// Requires lists the fields that the rule makes required.
	Requires []Requirement
	// Expression is set for a rule that is written in CEL.
	Expression *Expression
	// Shapes are types of which a value should fit one, for making up examples.
	Shapes []*Type
}

// Requirement makes a field required in some case, as in "`mode` is `air`", or always if When is empty.
type Requirement struct {
	Field, When string
}

// Value is one allowed value.
type Value struct {
	JSON    JSON
	Meaning string
	// Number is what stands for a value of a Protobuf enum on the wire. It is empty in other formats.
	Number JSON
}

// Constraint is a bound on a value, named as in JSON Schema: "minimum",
// "maxLength", "pattern". Value is its text, without quotes.
type Constraint struct {
	Name, Value string
}

// Field is a member of an object.
type Field struct {
	Name string
	// Type is never nil.
	Type *Type
	At   Position
	// Description is the field's own, or else that of its type.
	Description string
	Default     JSON
	// Annotations are those of this use of the type, which has its own.
	Annotations []Annotation
	// Group names the Protobuf oneof within which the field is an alternative.
	Group string
	// Contract is nil when nothing is stated.
	Contract *FieldContract
	// Number is the Protobuf field number.
	Number int32
	// Required means that the field is always there, within its parent. An
	// Avro field is required unless it may be null.
	Required bool
	// Nullable means that this field may be null although its Type, which
	// other fields share, does not say so.
	Nullable bool
}

// Declares reports whether the type, or one of its alternatives, has a field.
func (t *Type) Declares(name string) bool {
	return t.Field(name) != nil || slices.ContainsFunc(t.Variants, func(v *Type) bool { return v.Field(name) != nil })
}
