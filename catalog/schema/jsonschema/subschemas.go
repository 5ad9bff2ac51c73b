package jsonschema

import (
	"iter"
	"maps"
	"slices"

	engine "github.com/santhosh-tekuri/jsonschema/v6"
)

// inPlaceSubschemas yields the schemas that apply to the same value as s.
func inPlaceSubschemas(s *engine.Schema) iter.Seq[*engine.Schema] {
	return func(yield func(*engine.Schema) bool) {
		var dependents []*engine.Schema
		if len(s.Dependencies)+len(s.DependentSchemas) > 0 {
			dependents = append(sortedSchemas(s.Dependencies), sortedSchemas(s.DependentSchemas)...)
		}
		for _, group := range [...][]*engine.Schema{{s.Ref, s.Not, s.If, s.Then, s.Else}, s.AllOf, s.AnyOf, s.OneOf, dependents} {
			for _, inner := range group {
				if inner != nil && !yield(inner) {
					return
				}
			}
		}
	}
}

// sortedSchemas returns the schemas among a map's values, in the order of their keys.
func sortedSchemas[V any](members map[string]V) (schemas []*engine.Schema) {
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if schema := asSchema(members[name]); schema != nil {
			schemas = append(schemas, schema)
		}
	}
	return schemas
}

// asSchema returns nil for what the library holds as a flag or a list.
func asSchema(value any) *engine.Schema {
	schema, _ := value.(*engine.Schema)
	return schema
}

func tupleSchemas(s *engine.Schema) []*engine.Schema {
	if tuple, ok := s.Items.([]*engine.Schema); ok {
		return tuple
	}
	return s.PrefixItems
}

func itemSchemas(s *engine.Schema) [5]*engine.Schema {
	return [...]*engine.Schema{asSchema(s.Items), asSchema(s.AdditionalItems), s.Items2020, s.Contains, s.UnevaluatedItems}
}

// cutCycles drops each reference by which a schema applies to a value to which
// it is being applied already. OpenAPI's habit of a parent that lists the
// children that extend it makes such cycles, and means no harm. It returns
// every schema that the root leads to.
func cutCycles(root *engine.Schema) iter.Seq[*engine.Schema] {
	open, queue := map[*engine.Schema]bool{}, []*engine.Schema{root}
	var visit func(s *engine.Schema)
	visit = func(s *engine.Schema) {
		if _, seen := open[s]; seen || s == nil {
			return
		}
		open[s] = true
		if open[s.Ref] {
			s.Ref = nil
		}
		for inner := range inPlaceSubschemas(s) {
			visit(inner)
		}
		open[s] = false
		items := itemSchemas(s)
		patterned := map[string]*engine.Schema{}
		for pattern, inner := range s.PatternProperties {
			patterned[pattern.String()] = inner
		}
		queue = append(queue, slices.Concat(sortedSchemas(s.Properties), sortedSchemas(patterned), tupleSchemas(s), items[:],
			[]*engine.Schema{asSchema(s.AdditionalProperties), s.UnevaluatedProperties, s.PropertyNames})...)
	}
	for i := 0; i < len(queue); i++ {
		visit(queue[i])
	}
	return maps.Keys(open)
}
