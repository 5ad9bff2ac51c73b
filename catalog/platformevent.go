package catalog

import (
	"slices"
	"strings"
)

// IsCustomField tells an administrator's fields of a platform event from those that Salesforce adds,
// such as CreatedDate and ReplayId. Which of those a message has depends on the API that delivers it.
func IsCustomField(f Field) bool { return strings.HasSuffix(strings.ToLower(f.Name), "__c") }

// CustomFieldsHolder returns the object that has a platform event's own fields, or nil.
// CometD delivers them below data.payload, and a CloudEvent has them below data.
func CustomFieldsHolder(root *Type) *Type {
	for _, path := range [][]string{nil, {"payload"}, {"data"}, {"data", "payload"}} {
		holder := objectAt(root, path)
		if holder != nil && (slices.ContainsFunc(holder.Fields, IsCustomField) || holder.Field("CreatedById") != nil) {
			return holder
		}
	}
	return nil
}

func objectAt(t *Type, path []string) *Type {
	for _, name := range path {
		inner := t.Field(name)
		if inner == nil {
			return nil
		}
		t = inner.Type
	}
	return t
}
