package schema

import (
	"eventbook/catalog"
	"eventbook/catalog/schema/avro"
	"eventbook/catalog/schema/internal/verdict"
	"eventbook/catalog/schema/protobuf"
)

// Difference is a change between two versions of a schema that its field table does not show.
type Difference = verdict.Difference

// Aspect is the part of a schema that a Difference lies in.
type Aspect = verdict.Aspect

// The aspects.
const (
	TypeName       = verdict.TypeName
	Interpretation = verdict.Interpretation
	Reservation    = verdict.Reservation
	Presence       = verdict.Presence
	Membership     = verdict.Membership
	NewMember      = verdict.NewMember
	Order          = verdict.Order
	Unread         = verdict.Unread
)

// Differences returns what only their format knows to differ between two versions of a schema.
func Differences(old, now catalog.Schema) []*Difference {
	switch old := old.(type) {
	case *avro.Schema:
		if now, ok := now.(*avro.Schema); ok {
			return avro.Differences(old, now)
		}
	case *protobuf.Schema:
		if now, ok := now.(*protobuf.Schema); ok {
			return protobuf.Differences(old, now)
		}
	}
	return nil
}

// FullName returns the name of a schema's root type with its namespace or package, or "".
func FullName(s catalog.Schema) string {
	switch s := s.(type) {
	case *avro.Schema:
		return s.FullName()
	case *protobuf.Schema:
		return s.FullName()
	}
	return ""
}
