package api

import (
	"cmp"

	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog"
)

// Field is one row of a field table. Required counts within its parent.
type Field struct {
	Path        string `json:"path"`
	Name        string `json:"name"`
	Depth       int    `json:"depth"`
	Type        string `json:"type"`
	Kind        string `json:"kind"`
	Format      string `json:"format,omitempty"`
	Required    bool   `json:"required"`
	Nullable    bool   `json:"nullable"`
	Description string `json:"description"`
	// RequiredWhen lists the cases in which a field that is not Required must be there.
	RequiredWhen []string `json:"requiredWhen,omitempty"`

	Details
	Content string `json:"content,omitempty"`
	Number  int32  `json:"number,omitzero"`
	OneOf   string `json:"oneof,omitempty"`
	// Alternatives are the shapes of its parent that hold the field, outermost first.
	Alternatives []Alternative `json:"alternatives,omitempty"`
	// Recursive and SameAs say why the fields below this one are not listed.
	Recursive bool   `json:"recursive,omitzero"`
	SameAs    string `json:"sameAs,omitempty"`

	PersonalData *bool          `json:"personalData,omitzero"`
	Status       catalog.Status `json:"status,omitempty"`
	Deprecation  *Deprecation   `json:"deprecation,omitzero"`
}

// Details are what narrows a value, apart from its fields.
type Details struct {
	// TypeDescription is that of the value's type, where the field has another of its own.
	TypeDescription string           `json:"typeDescription,omitempty"`
	Annotations     []Annotation     `json:"annotations,omitempty"`
	Default         jsontext.Value   `json:"default,omitzero"`
	Values          []Value          `json:"values,omitempty"`
	Constraints     []Constraint     `json:"constraints,omitempty"`
	Examples        []jsontext.Value `json:"examples,omitempty"`
	Rules           []SchemaRule     `json:"rules,omitempty"`
	// Inner describes the items, the map values and the alternatives, where Type does not say all.
	Inner []InnerType `json:"inner,omitempty"`
	// Unread lists the references that could not be read. What they hold is missing.
	Unread []string `json:"unread,omitempty"`
}

// Annotation is a key that Eventbook has no rule for, as it is written.
type Annotation struct {
	Key   string         `json:"key"`
	Value jsontext.Value `json:"value"`
}

func annotation(a catalog.Annotation) Annotation { return Annotation{a.Key, rawJSON(a.Value)} }

// SchemaRule is a condition, a negation or a like rule, in words. Names and values stand between backticks.
type SchemaRule struct {
	Keyword string   `json:"keyword"`
	Text    string   `json:"text"`
	Options []string `json:"options,omitempty"`
	// Schema is the rule as it is written, where words cannot say all of it.
	Schema jsontext.Value `json:"schema,omitzero"`
}

// InnerType describes the items of an array, the values of a map, or one alternative.
type InnerType struct {
	Title        string `json:"title"`
	Type         string `json:"type"`
	Format       string `json:"format,omitempty"`
	Nullable     bool   `json:"nullable,omitzero"`
	Description  string `json:"description,omitempty"`
	PersonalData bool   `json:"personalData,omitzero"`
	Deprecated   bool   `json:"deprecated,omitzero"`
	Details
}

// Value is one allowed value.
type Value struct {
	Value   jsontext.Value `json:"value"`
	Meaning string         `json:"meaning,omitempty"`
	// Number stands for a value of a Protobuf enum on the wire.
	Number jsontext.Value `json:"number,omitzero"`
}

// Constraint is a bound on a value, named as in JSON Schema.
type Constraint struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Alternative is one of the shapes that a value can take. Index counts from 0.
// One that applies in a certain case has a Case instead, and Of is 0.
type Alternative struct {
	Index int    `json:"index"`
	Of    int    `json:"of"`
	Type  string `json:"type"`
	Case  string `json:"case,omitempty"`
}

func (o Options) field(row catalog.Row) Field {
	t := row.Type
	view := Field{
		Path: row.Path, Name: row.Name, Depth: row.Depth, Type: t.Label(), Kind: t.Kind.String(), Format: t.Format,
		Required: row.Required, Nullable: row.MayBeNull(), Description: row.Description,
		RequiredWhen: row.RequiredWhen, Details: details(row.Details()), Content: content(t), Number: row.Number, OneOf: row.Group,
		Alternatives: mapSlice(row.Within, func(a catalog.InnerType) Alternative { return Alternative{a.Index, a.Of, a.Type.Label(), a.Case} }),
		Recursive:    row.Repeats != nil, SameAs: row.SameAs,
	}
	if status := row.Contract.StatusOn(o.Today); status != catalog.Active {
		view.Status = status
	}
	contract := cmp.Or(row.Contract, &catalog.FieldContract{})
	view.Deprecation = deprecation(contract.Deprecation)
	if contract.PersonalData != nil {
		view.PersonalData = &contract.PersonalData.Value
	}
	return view
}

func details(d catalog.Details) Details {
	return Details{
		TypeDescription: d.TypeDescription, Annotations: mapSlice(d.Annotations, annotation),
		Default: rawJSON(d.Default), Examples: mapSlice(d.Examples, rawJSON), Unread: d.Unread,
		Values:      mapSlice(d.Values, func(v catalog.Value) Value { return Value{rawJSON(v.JSON), v.Meaning, rawJSON(v.Number)} }),
		Constraints: mapSlice(d.Constraints, func(c catalog.Constraint) Constraint { return Constraint(c) }),
		Rules:       mapSlice(d.Restrictions, schemaRule),
		Inner:       mapSlice(d.Inner, innerType),
	}
}

// rootDetails returns the details of a schema as a whole, or nil if it has none or is nil.
func rootDetails(schema catalog.Schema) *Details {
	if schema == nil {
		return nil
	}
	if d := catalog.RootField(schema).Details(); !d.IsEmpty() {
		return new(details(d))
	}
	return nil
}

func schemaRule(r catalog.Restriction) SchemaRule {
	return SchemaRule{Keyword: r.Keyword, Text: r.Text, Options: r.Options, Schema: rawJSON(r.Source)}
}

func innerType(inner catalog.InnerDetails) InnerType {
	return InnerType{
		Title: inner.Title(), Type: inner.Type.Label(), Format: inner.Type.Format, Nullable: inner.Field().MayBeNull(),
		Description: inner.Description, PersonalData: inner.Personal(), Deprecated: inner.Deprecated(), Details: details(inner.Details),
	}
}

// content says whether an object may carry undeclared fields, where its schema says.
func content(t *catalog.Type) string {
	switch t.Content {
	case catalog.Open:
		return "open"
	case catalog.Closed:
		return "closed"
	}
	return ""
}
