package jsonschema

import (
	"fmt"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

func notASchema(n *document.Node) catalog.Finding {
	subject := "A schema"
	if n.Key != "" {
		subject = fmt.Sprintf("The schema of %q", n.Key)
	}
	finding := catalog.Errorf(catalog.RuleSchema, n.Position(), "%s must be a mapping, not %s.", subject, describeValue(n))
	if kindsNamed(n.Str()) != 0 && keywordTypeOf(n.Key) == annotationKeyword {
		return finding.WithFix("Write {type: %s}.", n.Text)
	}
	if keywordTypeOf(n.Key) != annotationKeyword || n.Key == "description" {
		return finding.WithFix("If %s is meant as a keyword, check its indentation.", n.Key)
	}
	return finding
}

func unknownInDraft(key string, value *document.Node, dialect Dialect) catalog.Finding {
	finding := catalog.Warningf(catalog.RuleIgnoredKey, value.Position(), "JSON Schema %s has no keyword %s, so it is ignored.", dialect, key)
	if key == "nullable" {
		return finding.WithFix(`To allow null, add "null" to the list under type.`)
	}
	return finding.WithFix("Name %s or later in $schema.", introducedIn(key))
}

func malformed(key string, value *document.Node, wanted string) catalog.Finding {
	finding := catalog.Errorf(catalog.RuleSchema, value.Position(), "%s must be %s, not %s.", key, wanted, describeValue(value))
	switch {
	case key == "required" && value.Type == document.Bool:
		return finding.WithFix("List the property's name under required in the object that holds it.")
	case key == "$ref" && value.Type == document.Null:
		return finding.WithFix("Put the reference in quotes: in YAML, # starts a comment.")
	case key == "type":
		if near := catalog.NearestName(value.Str(), append(allKinds.names(), "integer")); near != "" && value.Str() != "" {
			return finding.WithFix("Did you mean %s?", near)
		}
	}
	return finding
}

// describeValue returns a short value as it is written, and a long one by its kind.
func describeValue(n *document.Node) string {
	if text := n.JSON(); len(text) <= maxNameLength {
		return string(text)
	}
	return n.Kind().String()
}
