package generate

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"eventbook/catalog"
	"eventbook/catalog/internal/jsonvalue"
)

func (d *generator) object(t *catalog.Type, at target) {
	fields := d.fieldsOf(t, at)
	written, groups := map[string]bool{}, map[string]bool{}
	member := func(name string, field *catalog.Field, t *catalog.Type) {
		if len(written) > 0 {
			d.out = append(d.out, ',')
		}
		written[name] = true
		d.writeString(name)
		d.out = append(d.out, ':')
		inner := target{path: jsonvalue.JoinPath(at.path, name), name: name, parentName: at.name, field: field, index: at.index}
		if field == nil {
			inner.name = at.name
		}
		d.value(cmp.Or(t, &catalog.Type{}), d.newTarget(inner))
	}
	d.out = append(d.out, '{')
	least := clamp(t, "minProperties", "", 0)
	for i := range fields {
		field := &fields[i]
		if !groups[field.Group] && d.includes(fields, i, at, len(written) < least) {
			groups[field.Group] = field.Group != ""
			member(field.Name, field, field.Type)
		}
	}
	for _, name := range d.requiredByValidator(at.path) {
		if !written[name] {
			member(name, nil, t.Elem)
		}
	}
	if t.Kind == catalog.KindMap && t.Elem != nil && !d.isRecursive(t.Elem) && !d.onlyRequired() && at.retry%maxAttempts < maxAttempts-1 {
		least = clamp(t, "minProperties", "maxProperties", 1)
	}
	for i := range least - len(written) {
		if name := mapKey(t, i, at); !written[name] && len(d.out) < MaxSize {
			member(name, nil, t.Elem)
		}
	}
	d.out = append(d.out, '}')
}

// includes decides whether to write a field. When the validator objects to an
// object as a whole, fields often exclude each other, so each retry keeps only
// one of the optional ones.
func (d *generator) includes(fields []catalog.Field, i int, at target, short bool) bool {
	field, path := &fields[i], jsonvalue.JoinPath(at.path, fields[i].Name)
	if field.Required {
		return true
	}
	d.optional[path] = true
	if present, decided := d.presence[path]; decided {
		return present
	}
	switch {
	case short:
		return true
	case d.isRecursive(field.Type), repeatsData(fields, field):
		return false
	case d.random:
		return (!d.onlyRequired() || at.retry > 0) && at.rng.IntN(2) == 0
	case at.retry > 0 && at.retry%2 == 1:
		return i == nthOptional(fields, at.retry/2)
	}
	deprecated := field.Contract != nil && (field.Contract.Deprecated || field.Contract.Deprecation.Stated())
	return !deprecated && (!d.onlyRequired() || at.retry > 0 || !d.minimal && at.path == "" && len(d.out) < 2*softMaxSize)
}

// repeatsData reports whether a field is the data_base64 of a CloudEvent that has data. The
// specification allows only one of the two, which its own JSON Schema does not say.
func repeatsData(fields []catalog.Field, field *catalog.Field) bool {
	return field.Name == "data_base64" && slices.ContainsFunc(fields, func(f catalog.Field) bool { return f.Name == catalog.DataField })
}

func nthOptional(fields []catalog.Field, n int) int {
	return slices.IndexFunc(fields, func(field catalog.Field) bool {
		if !field.Required {
			n--
		}
		return n < 0
	})
}

// requiredByValidator returns the names that the validator wants in the object at a path.
func (d *generator) requiredByValidator(path string) (names []string) {
	for _, wanted := range slices.Sorted(maps.Keys(d.presence)) {
		if d.presence[wanted] && wanted != "" && parentPath(wanted) == path {
			names = append(names, wanted[len(jsonvalue.JoinPath(path, "")):])
		}
	}
	return names
}

// mapKey makes up the name of a map's entry.
func mapKey(t *catalog.Type, i int, at target) string {
	if names := shapesOf(t, "propertyNames"); len(names) > 0 && constraint(t, "propertyNames") == "" {
		if values := names[0].Enum; len(values) > 0 {
			return values[i%len(values)].JSON.Plain()
		}
		return Text(names[0], 2*i)
	}
	if pattern := cmp.Or(constraint(t, "patternProperties"), constraint(t, "propertyNames")); pattern != "" {
		return fitConstraints("key"+strconv.Itoa(i+1), &catalog.Type{Constraints: []catalog.Constraint{{Name: "pattern", Value: pattern}}}, at)
	}
	// The keys of a Protobuf map may have to be numbers or booleans.
	return []string{"key" + strconv.Itoa(i+1), strconv.Itoa(i + 1), strconv.FormatBool(i == 0)}[at.retry%maxAttempts%3]
}
