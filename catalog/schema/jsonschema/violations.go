package jsonschema

import (
	"cmp"
	"slices"
	"strconv"

	engine "github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"eventbook/catalog"
	"eventbook/catalog/internal/jsonvalue"
)

// MaxViolations is the most violations that are reported for one payload.
const MaxViolations = 100

func violations(failure *engine.ValidationError, value any) []catalog.Violation {
	var found []catalog.Violation
	for _, cause := range leafErrors(failure) {
		path := pathOf(value, cause.InstanceLocation)
		names, rule, message := explainPropertyError(cause.ErrorKind)
		for _, name := range names {
			found = append(found, catalog.Violation{Path: jsonvalue.JoinPath(path, name), Rule: rule, Message: message})
		}
		if names == nil {
			rule, message = explain(cause.ErrorKind)
			found = append(found, catalog.Violation{Path: path, Rule: rule, Message: message})
		}
	}
	slices.SortFunc(found, func(a, b catalog.Violation) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	})
	found = slices.Compact(found)
	return found[:min(len(found), MaxViolations)]
}

// leafErrors returns the broken rules below a failure. Of alternatives, it follows
// the one that the payload evidently means, if there is one.
func leafErrors(failure *engine.ValidationError) (leaves []*engine.ValidationError) {
	switch failure.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		for _, cause := range failure.Causes {
			leaves = append(leaves, leafErrors(cause)...)
		}
	case *kind.OneOf, *kind.AnyOf:
		leaves = intendedAlternative(failure)
	}
	if leaves == nil {
		return []*engine.ValidationError{failure}
	}
	return leaves
}

// intendedAlternative returns the faults of the only alternative that neither the value's
// type nor one of its constant fields rules out.
func intendedAlternative(failure *engine.ValidationError) []*engine.ValidationError {
	var typed, tagged [][]*engine.ValidationError
	for _, alternative := range failure.Causes {
		leaves := leafErrors(alternative)
		var wrongType, wrongTag bool
		for _, leaf := range leaves {
			below := len(leaf.InstanceLocation) - len(failure.InstanceLocation)
			switch leaf.ErrorKind.(type) {
			case *kind.Type:
				wrongType = wrongType || below == 0
			case *kind.Const, *kind.Enum:
				wrongTag = wrongTag || below == 1
			}
		}
		if !wrongType {
			if typed = append(typed, leaves); !wrongTag {
				tagged = append(tagged, leaves)
			}
		}
	}
	if len(typed) == 1 {
		return typed[0]
	} else if len(tagged) == 1 {
		return tagged[0]
	}
	return nil
}

func pathOf(value any, location []string) (path string) {
	for _, step := range location {
		switch container := value.(type) {
		case []any:
			if i, err := strconv.Atoi(step); err == nil && i < len(container) {
				value = container[i]
			}
			path += "[" + step + "]"
		case map[string]any:
			value, path = container[step], jsonvalue.JoinPath(path, step)
		}
	}
	return path
}

// explainPropertyError explains the rules that are broken by named properties.
func explainPropertyError(broken engine.ErrorKind) (names []string, rule, message string) {
	switch k := broken.(type) {
	case *kind.Required:
		return k.Missing, "required", "This field is required, but missing."
	case *kind.Dependency:
		return k.Missing, "dependencies", "This field is required when " + k.Prop + " is there."
	case *kind.DependentRequired:
		return k.Missing, "dependentRequired", "This field is required when " + k.Prop + " is there."
	case *kind.AdditionalProperties:
		return k.Properties, "additionalProperties", "The schema does not allow this field."
	case *kind.PropertyNames:
		return []string{k.Property}, "propertyNames", "The schema does not allow a field of this name."
	}
	return nil, "", ""
}
