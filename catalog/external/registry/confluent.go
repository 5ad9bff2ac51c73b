package registry

import (
	"regexp"
	"slices"
	"strings"

	"github.com/bufbuild/protocompile/ast"
	"github.com/bufbuild/protocompile/parser"
	"github.com/bufbuild/protocompile/reporter"

	"eventbook/catalog/schema/protobuf"
)

// asCompilableProtos returns registered Protobuf texts as a compiler would have been given them.
func asCompilableProtos(sources []schemaText) []schemaText {
	sources = slices.Clone(sources)
	for i := range sources {
		sources[i].text = withMapFields(sources[i].text)
	}
	return sources
}

// withMapFields undoes how Confluent prints a map: as a repeated field of a
// nested message with the option map_entry, which no compiler accepts.
func withMapFields(text string) string {
	if !strings.Contains(text, "map_entry") || len(text) > protobuf.MaxSourceSize {
		return text
	}
	file, err := parser.Parse("", strings.NewReader(text), reporter.NewHandler(nil))
	if err != nil {
		// The schema's reader reports what is wrong.
		return text
	}
	rewriter := mapRewriter{file: file}
	for _, declaration := range file.Decls {
		if message, ok := declaration.(*ast.MessageNode); ok {
			rewriter.visit(message)
		}
	}
	slices.SortFunc(rewriter.edits, func(a, b textEdit) int { return a.start - b.start })
	var out strings.Builder
	copied := 0
	for _, edit := range rewriter.edits {
		out.WriteString(text[copied:edit.start] + edit.with)
		copied = edit.end
	}
	return out.String() + text[copied:]
}

type textEdit struct {
	start, end int
	with       string
}

type mapRewriter struct {
	file  *ast.FileNode
	edits []textEdit
}

// visit removes a message's entry messages, and turns the fields that use them into maps.
func (r *mapRewriter) visit(message *ast.MessageNode) {
	mapTypes := map[string]string{}
	for _, declaration := range message.Decls {
		nested, ok := declaration.(*ast.MessageNode)
		if !ok {
			continue
		}
		if mapType := mapTypeOf(nested); mapType != "" {
			mapTypes[nested.Name.Val] = mapType
			r.replace(nested, nested, "")
		} else {
			r.visit(nested)
		}
	}
	for _, declaration := range message.Decls {
		if field, ok := declaration.(*ast.FieldNode); ok && field.Label.Repeated {
			if mapType := mapTypes[lastPart(string(field.FldType.AsIdentifier()))]; mapType != "" {
				r.replace(field.Label.KeywordNode, field.FldType, mapType)
			}
		}
	}
}

func (r *mapRewriter) replace(first, last ast.Node, with string) {
	end := r.file.NodeInfo(last)
	r.edits = append(r.edits, textEdit{r.file.NodeInfo(first).Start().Offset, end.Start().Offset + len(end.RawText()), with})
}

// mapTypeOf returns the map that an entry message stands for, or "" for any other message.
func mapTypeOf(message *ast.MessageNode) string {
	isEntry, types := false, map[string]string{}
	for _, declaration := range message.Decls {
		switch n := declaration.(type) {
		case *ast.OptionNode:
			isEntry = isEntry || n.Name.Parts[0].Value() == "map_entry" && n.Val.Value() == ast.Identifier("true")
		case *ast.FieldNode:
			types[n.Name.Val] = string(n.FldType.AsIdentifier())
		}
	}
	if !isEntry || types["key"] == "" || types["value"] == "" {
		return ""
	}
	return "map<" + types["key"] + ", " + types["value"] + ">"
}

// contextPrefix matches the start of a subject that names its context, as in :.test:orders-value.
var contextPrefix = regexp.MustCompile(`^:\.[^:]*:`)

// referencedSubject returns the subject that a reference means. One that names
// no context is in that of the schema which holds it.
func referencedSubject(parent, reference string) string {
	if contextPrefix.MatchString(reference) {
		return reference
	}
	return contextPrefix.FindString(parent) + reference
}
