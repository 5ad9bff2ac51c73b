package protobuf

import (
	"cmp"
	"strconv"

	"eventbook/catalog"
	"eventbook/catalog/internal/jsonvalue"
	"eventbook/catalog/schema/internal/verdict"
)

// Compare says whether a reader gets from the wire all that a writer can put
// there. A value that is cut, misread or lost counts as a break, although
// parsing may not fail. A field that the reader does not have is skipped.
func Compare(reader, writer *Schema) catalog.Compatibility {
	c := comparison{verdict.New[*definition](writer), reader.graph, writer.graph}
	switch {
	case reader.root == nil || writer.root == nil:
	case reader.root.isEnum != writer.root.isEnum:
		c.Break(nil, "", "Of the {writer} and the {reader}, one is a message and the other an enum.")
	case writer.root.isEnum:
		c.enums(nil, reader.root, writer.root)
	default:
		c.messages(nil, reader.root, writer.root)
	}
	return c.Result(!reader.broken && !writer.broken)
}

type comparison struct {
	*verdict.Walk[*definition]
	reader, writer *graph
}

func (c comparison) messages(at *verdict.Path, reader, writer *definition) {
	if reader.source.broken || writer.source.broken {
		c.Undecided(at, "The message %s is in a file with a syntax error.", writer.name())
		return
	}
	c.Visit(reader, writer, func() {
		for _, written := range writer.fields {
			c.field(c.fieldPath(at, writer, written), reader, written)
		}
		c.required(at, reader, writer)
		c.oneofs(at, reader, writer)
	})
}

// fieldPath returns the path of a field. A value of "absent" there leaves it out.
func (c comparison) fieldPath(at *verdict.Path, owner *definition, f *field) *verdict.Path {
	return at.Below("."+f.name, func(value catalog.JSON) catalog.JSON {
		return c.writer.sampleMessage(owner, map[*field]catalog.JSON{f: value})
	})
}

func (c comparison) field(at *verdict.Path, reader *definition, written *field) {
	wanted, namesake := reader.byNumber[written.number], reader.field(written.name)
	switch entry := c.writer.mapEntryOf(written); {
	// To reserve the old number is the accepted way to retire a field and reuse its name.
	case namesake != nil && namesake.number != written.number && !reader.reserves(written.number):
		outcome := "its value is lost"
		if wanted != nil {
			outcome = "its value is read as " + wanted.name
		}
		c.Break(at, c.writer.sampleField(written), "The {writer} gives the field the number %d and the {reader} gives it %d, so %s.", written.number, namesake.number, outcome)
	case wanted == nil:
	case written.repeated && !wanted.repeated:
		c.Break(at, c.writer.sampleTwice(written), "The {writer} can write many values, but the {reader} holds only one.")
	case entry != nil && c.reader.mapEntryOf(wanted) != nil:
		c.maps(at, c.reader.mapEntryOf(wanted), entry)
	case written.repeated && entry == nil && c.reader.mapEntryOf(wanted) != nil:
		c.Break(at, c.writer.sampleTwice(written), "The {reader} takes the {writer}'s list for a map, which loses its order and any repeated key.")
	case entry != nil:
		c.values(at.Below("", func(catalog.JSON) catalog.JSON { return "" }), wanted, written)
	case written.repeated:
		c.values(at.Below("[]", jsonvalue.Array), wanted, written)
	case c.values(at, wanted, written) && !wanted.repeated && !written.required:
		c.defaults(at, wanted, written)
	}
}

func (c comparison) maps(at *verdict.Path, reader, writer *definition) {
	key, value := writer.fields[0], writer.fields[1]
	if proof, lossy := c.lossyValue(reader.fields[0], key); lossy {
		c.Break(at, jsonvalue.Object(jsonvalue.Member(proof.Plain(), c.writer.sampleField(value))),
			"The {writer}'s keys are %s, which the {reader} cannot read as %s.", key.kind, reader.fields[0].kind)
	}
	c.values(at.Below("{}", func(inner catalog.JSON) catalog.JSON {
		return jsonvalue.Object(jsonvalue.Member(c.writer.sampleField(key).Plain(), inner))
	}), reader.fields[1], value)
}

// defaults compares what each side takes a field to be when it is not on the wire.
func (c comparison) defaults(at *verdict.Path, wanted, written *field) {
	meant, meantShown := c.writer.effectiveDefault(written)
	read, readShown := c.reader.effectiveDefault(wanted)
	if meant != read {
		c.Break(at, absent, "Left out, the field means %s to the {writer}, but %s to the {reader}.", meantShown, readShown)
	}
}

// effectiveDefault returns a field's default in a form in which equal values of
// different types are equal, and as it is shown.
func (g *graph) effectiveDefault(f *field) (value, shown string) {
	stated := g.defaultOf(f)
	if enum := g.targets[f]; enum != nil && len(enum.values) > 0 {
		shown = cmp.Or(stated.Plain(), enum.values[0].name)
		return strconv.Itoa(int(enum.numbers[shown])), shown
	}
	value, shown = f.options.get("default"), cmp.Or(string(stated), "its type's zero value")
	switch {
	case stated == "" || stated == `""` || stated == "false":
		return "0", shown
	case stated == "true":
		return "1", shown
	case stated[0] == '"':
		return strconv.Quote(value), shown
	}
	return value, shown
}

func (c comparison) required(at *verdict.Path, reader, writer *definition) {
	for _, wanted := range reader.fields {
		written := writer.byNumber[wanted.number]
		switch {
		case !wanted.required:
		case written == nil:
			c.Break(c.fieldPath(at, writer, wanted), absent, "The {reader} requires the field, but the {writer} has none with the number %d.", wanted.number)
		case !written.required:
			c.Break(c.fieldPath(at, writer, written), absent, "The {reader} requires the field, but the {writer} may leave it out.")
		}
	}
}

// oneofs finds fields that the writer can set together, and of which the reader keeps one.
func (c comparison) oneofs(at *verdict.Path, reader, writer *definition) {
	first := map[string]*field{}
	for _, written := range writer.fields {
		wanted := reader.byNumber[written.number]
		if wanted == nil || wanted.oneof == "" {
			continue
		}
		other := first[wanted.oneof]
		if other == nil {
			first[wanted.oneof] = written
		} else if written.oneof == "" || written.oneof != other.oneof {
			both := at.Below("."+written.name, func(value catalog.JSON) catalog.JSON {
				return c.writer.sampleMessage(writer, map[*field]catalog.JSON{written: value, other: c.writer.sampleField(other)})
			})
			c.Break(both, c.writer.sampleField(written), "The {writer} can set both %s and %s, but the {reader} keeps one of the oneof %s.",
				other.name, written.name, wanted.oneof)
		}
	}
}

func (c comparison) enums(at *verdict.Path, reader, writer *definition) {
	var missing []string
	for _, value := range writer.values {
		number, named := reader.numbers[value.name]
		retired := reader.reserves(value.number) && !reader.closed
		switch {
		case retired:
		case named && number != value.number:
			c.Break(at, jsonvalue.Quote(value.name), "The {writer} gives the value %s the number %d, but the {reader} gives it %d.", value.name, value.number, number)
		case reader.names[value.number] == "":
			missing = append(missing, value.name)
		}
	}
	if len(missing) > 0 {
		c.Break(at, jsonvalue.Quote(missing[0]), "The {writer} can write %s, which the {reader}'s enum %s lacks.", jsonvalue.List(missing), reader.name())
	}
}
