package avro

import (
	"slices"
	"strings"
)

// The attributes that Kafka Connect's Avro converter writes.
const (
	connectName       = "connect.name"
	connectParameters = "connect.parameters"
)

// connectAttribute is one of those, or one parameter, as in "connect.parameters.scale".
type connectAttribute struct{ name, value string }

func (t *avroType) connectAttributes() (attributes []connectAttribute) {
	for _, name := range [...]string{connectName, "connect.type", "connect.version"} {
		// On a named type the converter only repeats the full name.
		if value := t.source.Get(name).Str(); value != "" && (name != connectName || value != t.name) {
			attributes = append(attributes, connectAttribute{name, value})
		}
	}
	for parameter := range t.source.Get(connectParameters).Members() {
		attributes = append(attributes, connectAttribute{connectParameters + "." + parameter.Key, parameter.JSON().Plain()})
	}
	return attributes
}

func valueOf(attributes []connectAttribute, name string) string {
	if i := slices.IndexFunc(attributes, func(a connectAttribute) bool { return a.name == name }); i >= 0 {
		return attributes[i].value
	}
	return ""
}

// keepsMeaning reports whether readers of an attribute's old value are safe with its new one, which may be "".
func keepsMeaning(name, was, is string) bool {
	parameter, isParameter := strings.CutPrefix(name, connectParameters+".")
	switch {
	case name == "connect.version":
		return true
	case name == "connect.type":
		return was == "int16" && is == "int8"
	case !isParameter:
		return false
	case parameter == "allowed":
		// Debezium lists the values of an enum here, and to drop one is safe.
		old := strings.Split(was, ",")
		return is != "" && !slices.ContainsFunc(strings.Split(is, ","), func(value string) bool { return !slices.Contains(old, value) })
	}
	// These describe the source's column, or hold documentation.
	return strings.HasPrefix(parameter, "__debezium.") || slices.Contains(strings.Split(parameter, "."), "doc")
}

// connectMismatch returns an attribute that two scalars both state, and by
// which a reader would take the same bytes for another value.
func connectMismatch(reader, writer *avroType) (name, read, written string) {
	wanted := reader.connectAttributes()
	for _, attribute := range writer.connectAttributes() {
		decides := attribute.name == connectName || attribute.name == connectParameters+".scale"
		if read := valueOf(wanted, attribute.name); decides && read != "" && read != attribute.value {
			return attribute.name, read, attribute.value
		}
	}
	return "", "", ""
}
