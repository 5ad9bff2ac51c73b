package bare

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

const schemaResource = "AWS::EventSchemas::Schema"

// templateSchemas returns the content of each schema that a template of CloudFormation registers with EventBridge.
func templateSchemas(root *document.Node) (contents []*document.Node) {
	for resource := range root.Get("Resources").Members() {
		if content := resource.Get("Properties").Get("Content"); content != nil && resource.Get("Type").Str() == schemaResource {
			contents = append(contents, content)
		}
	}
	return contents
}

// deploysMore reports whether a template has resources that are not about the schemas and the bus.
// The portal serves each file that it reads, and such a one may hold settings that are not for everyone.
func deploysMore(template *document.Node) bool {
	for resource := range template.Get("Resources").Members() {
		if kind := resource.Get("Type").Str(); !strings.HasPrefix(kind, "AWS::EventSchemas::") && !strings.HasPrefix(kind, "AWS::Events::EventBus") {
			return true
		}
	}
	return false
}

// readTemplate reads each schema of a template as if it had a file of its own.
func (r reader) readTemplate(contents []*document.Node) (types []*declaredType, findings catalog.Findings) {
	r.pathInfo.folders = slices.DeleteFunc(slices.Clone(r.pathInfo.folders), func(folder string) bool {
		return isOneOf(strings.ToLower(folder), "infra", "infrastructure", "integration", "cloudformation", "cfn", "sam", "deploy", "templates")
	})
	for _, content := range contents {
		inner := r
		inner.file = parseContent(content)
		if findings.Add(inner.file.Findings...); inner.file.Root == nil {
			continue
		}
		for _, t := range inner.readTypes() {
			// The template's file is no one schema's, so each goes by its name.
			t.pattern = r.file.Path + "#" + t.message.Name
			types = append(types, t)
		}
	}
	return types, findings
}

// parseContent parses a schema that is written as text, or as a mapping that the deployment turns into text.
func parseContent(content *document.Node) *document.File {
	content = cmp.Or(content.Get("Fn::ToJsonString"), content.Get("Fn::Sub"), content)
	if content.Kind() == document.Array {
		// The long form of Sub has the text, and then its variables.
		content = cmp.Or(firstElement(content), content)
	}
	if content.Kind() == document.String {
		return content.Unquoted()
	}
	return document.ParseText(content.Position(), document.JSON, []byte(content.JSON()))
}

// isPlaceholder reports whether a deployment fills in a text, or a part of it.
func isPlaceholder(text string) bool {
	return strings.Contains(text, "${") || strings.Contains(text, "{{resolve:")
}
