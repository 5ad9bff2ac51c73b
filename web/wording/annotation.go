package wording

import (
	"strings"

	"eventbook/catalog"
)

// AnnotationProse returns an annotation's value if that is a text of several words or
// a link, and so reads best as Markdown. It returns "" for any other, which is code.
func AnnotationProse(annotation catalog.Annotation) string {
	text := annotation.Value.Plain()
	isString := text != string(annotation.Value)
	isStructure := strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[{") || strings.HasPrefix(text, `["`)
	if isString && !isStructure && (strings.ContainsAny(strings.TrimSpace(text), " \n") || WebURL(text) != "") {
		return text
	}
	return ""
}
