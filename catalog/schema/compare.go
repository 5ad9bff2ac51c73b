package schema

import (
	"eventbook/catalog"
	"eventbook/catalog/schema/avro"
	"eventbook/catalog/schema/jsonschema"
	"eventbook/catalog/schema/protobuf"
)

// CompareOptions adjust a comparison of JSON Schemas. The other formats have no open objects, and are quick in full.
type CompareOptions = jsonschema.CompareOptions

// Compare says whether a reader reads all that a writer can write, by the rules
// of their format. Either may be nil: without a schema a reader takes anything,
// and nothing is known of what a writer sends.
func Compare(reader, writer catalog.Schema, options CompareOptions) catalog.Compatibility {
	switch {
	case reader == nil:
		return catalog.Compatibility{Answer: catalog.Yes}
	case writer == nil:
		return withReason(catalog.Unknown, "The {writer} has no schema.")
	case reader.Format() != writer.Format():
		return withReason(catalog.No, "The {writer} uses %s, but the {reader} %s.", writer.Format().Title(), reader.Format().Title())
	}
	switch reader := reader.(type) {
	case *avro.Schema:
		return avro.Compare(reader, writer.(*avro.Schema))
	case *protobuf.Schema:
		return protobuf.Compare(reader, writer.(*protobuf.Schema))
	case *jsonschema.Schema:
		return jsonschema.Compare(reader, writer.(*jsonschema.Schema), options)
	}
	return withReason(catalog.Unknown, "Schemas of this format cannot be compared.")
}

func withReason(answer catalog.Answer, format string, values ...any) catalog.Compatibility {
	return catalog.Compatibility{Answer: answer, Reasons: []catalog.Reason{catalog.Reasonf("", format, values...)}}
}
