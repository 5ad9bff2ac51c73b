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

	Default     jsontext.Value   `json:"default,omitzero"`
	Values      []Value          `json:"values,omitempty"`
	Constraints []Constraint     `json:"constraints,omitempty"`
	Examples    []jsontext.Value `json:"examples,omitempty"`
	Content     string           `json:"content,omitempty"`
	Number      int32            `json:"number,omitzero"`
	OneOf       string           `json:"oneof,omitempty"`
	// Alternatives are the shapes of its parent that hold the field, outermost first.
	Alternatives []Alternative `json:"alternatives,omitempty"`
	// Recursive and SameAs say why the fields below this one are not listed.
	Recursive bool   `json:"recursive,omitzero"`
	SameAs    string `json:"sameAs,omitempty"`

	PersonalData *bool          `json:"personalData,omitzero"`
	Status       catalog.Status `json:"status,omitempty"`
	Deprecation  *Deprecation   `json:"deprecation,omitzero"`
}

// Value is one allowed value.
type Value struct {
	Value   jsontext.Value `json:"value"`
	Meaning string         `json:"meaning,omitempty"`
}

// Constraint is a bound on a value, named as in JSON Schema.
type Constraint struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Alternative is one of the shapes that a value can take. Index counts from 0.
type Alternative struct {
	Index int    `json:"index"`
	Of    int    `json:"of"`
	Type  string `json:"type"`
}

func (o Options) field(row catalog.Row) Field {
	t := row.Type
	view := Field{
		Path: row.Path, Name: row.Name, Depth: row.Depth, Type: t.Label(), Kind: t.Kind.String(), Format: t.Format,
		Required: row.Required, Nullable: row.MayBeNull(), Description: row.Description,
		Default: rawJSON(row.Default), Examples: mapSlice(t.Examples, rawJSON), Content: content(t), Number: row.Number, OneOf: row.Group,
		Values:       mapSlice(row.Values(), func(v catalog.Value) Value { return Value{rawJSON(v.JSON), v.Meaning} }),
		Constraints:  mapSlice(t.Constraints, func(c catalog.Constraint) Constraint { return Constraint(c) }),
		Alternatives: mapSlice(row.Within, func(a catalog.Alternative) Alternative { return Alternative{a.Index, a.Of, a.Type.Label()} }),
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
