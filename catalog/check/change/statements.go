package change

import (
	"cmp"
	"strings"

	"eventbook/catalog/check/change/internal/datadiff"
	"eventbook/catalog/document"
)

// accountForStatement accounts for a difference in source text, such as a .proto.
// The format's own rules answer for the types that have been compared.
func (c *fileComparison) accountForStatement(d placedDifference, file string) {
	name, isComment := strings.CutSuffix(d.Key, datadiff.CommentKey)
	isComment = isComment || d.Key == strings.TrimSpace(datadiff.CommentKey)
	if name == d.Key && isComment {
		name = d.Parent.Key
	}
	words := identifiers(name)
	if name == "package" {
		words = identifiers(cmp.Or(d.New, d.Old).Text)
	}
	mentioned := len(words) > 0 && c.listed.words[words[len(words)-1]]
	switch isBlock := cmp.Or(d.New, d.Old).Kind() == document.Object; {
	case !isComment && d.Old != nil && extendsPayload(d.Path()):
		c.addDifference(d, Breaking)
		return
	case !c.listed.files[file]:
	case isComment && (c.listed.hasValues(d.Old) && c.listed.hasValues(d.New) || mentioned && (d.Old == nil || d.New == nil)):
		return
	case !isComment && (mentioned || isBlock && !d.Renamed || strings.HasPrefix(name, "import ") || name == "reserved"):
		return
	}
	c.addDifference(d, Safe)
}

// extendsPayload reports whether a path lies in a Protobuf extension, whose fields travel
// but are in no field table. An extension of Protobuf's own messages only declares options.
func extendsPayload(path string) bool {
	_, extended, found := strings.Cut("."+path, ".extend ")
	return found && !strings.HasPrefix(strings.TrimPrefix(extended, "."), "google.protobuf.")
}

// describeStatement names a difference in source text. A whole block is quoted by its heading alone.
func describeStatement(d placedDifference, was, is string) (subject, before, after string) {
	subject = "the declaration " + d.Path()
	if commented, isComment := strings.CutSuffix(d.Path(), strings.TrimSpace(datadiff.CommentKey)); isComment {
		subject = "the comment on " + cmp.Or(strings.TrimRight(commented, ". "), "the file")
	}
	if d.Old.Kind() == document.Object {
		was = d.Key
	}
	if d.New.Kind() == document.Object {
		is = d.Key
	}
	return subject, was, is
}
