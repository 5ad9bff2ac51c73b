package protobuf

import (
	"fmt"
	"strings"

	"github.com/bufbuild/protocompile/ast"
	"github.com/bufbuild/protocompile/parser"
	"github.com/bufbuild/protocompile/reporter"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// The limits on one .proto.
const (
	// MaxSourceSize is the size in bytes of the largest source that is read.
	MaxSourceSize = 4 << 20
	// MaxLineLength is in bytes too. The parser's time grows with its square.
	MaxLineLength = 32 << 10
	// MaxNesting is the most brackets that may be open at once.
	MaxNesting = 1000
)

// sourceOf parses the text in a node. A whole file is parsed only once.
func sourceOf(n *document.Node) *source {
	if n != n.File.Root {
		return parse(n)
	}
	return document.Derived(n.File, func(file *document.File) *source { return parse(file.Root) })
}

func parse(n *document.Node) (s *source) {
	s = &source{path: n.File.Path, text: n.Text, definitions: map[string]*definition{}}
	c := &converter{source: s, node: n}
	c.firstLine, c.multiline = n.TextStart()
	if line, limit := exceededLimit(n.Text); limit != "" {
		c.reportFatal(catalog.Errorf(catalog.RuleLimit, c.position(ast.SourcePos{Line: line}), "The Protobuf source is past the limit of %s.", limit))
		return s
	}
	// The library guards against its own panics only in its compiler, which is not used here.
	defer func() {
		if recover() != nil {
			c.reportFatal(catalog.Errorf(catalog.RuleSyntax, n.Position(), "This is not valid Protobuf."))
		}
	}()
	// Both steps report through their handlers, and return what they could read.
	tree, _ := parser.Parse(s.path, strings.NewReader(asEdition2023(n.Text)), handler(c.syntaxError))
	c.parsed, _ = parser.ResultFromAST(tree, true, handler(c.schemaError))
	c.file(c.parsed.FileDescriptorProto())
	return s
}

// exceededLimit returns the first limit that a text exceeds and where, or "".
func exceededLimit(text string) (line int, limit string) {
	if len(text) > MaxSourceSize {
		return 1, fmt.Sprintf("%d MiB", MaxSourceSize>>20)
	}
	open := 0
	for content := range strings.Lines(text) {
		line++
		if len(content) > MaxLineLength {
			return line, fmt.Sprintf("%d KiB on one line", MaxLineLength>>10)
		}
		for _, c := range []byte(content) {
			switch c {
			case '{', '<':
				open++
			case '}', '>':
				open = max(0, open-1)
			}
			if open > MaxNesting {
				return line, fmt.Sprintf("%d levels of nesting", MaxNesting)
			}
		}
	}
	return 0, ""
}

func handler(report func(reporter.ErrorWithPos)) *reporter.Handler {
	return reporter.NewHandler(reporter.NewReporter(func(err reporter.ErrorWithPos) error {
		report(err)
		return nil
	}, nil))
}

// reportFatal reports the first syntax error alone, since the rest may follow from it.
func (c *converter) reportFatal(finding catalog.Finding) {
	if !c.broken {
		c.broken = true
		c.findings.Add(finding)
	}
}

func (c *converter) syntaxError(err reporter.ErrorWithPos) {
	cause := strings.NewReplacer("syntax error: ", "", "$end", "end of the text").Replace(err.Unwrap().Error())
	c.reportFatal(catalog.Errorf(catalog.RuleSyntax, c.position(err.GetPosition()), "This is not valid Protobuf: %s.", cause))
}

func (c *converter) schemaError(err reporter.ErrorWithPos) {
	at, cause := c.position(err.GetPosition()), err.Unwrap().Error()
	switch {
	case c.broken:
	case !strings.Contains(cause, " label"):
		c.invalid(at, "This breaks a rule of Protobuf: %s.", cause)
	case !c.reportedBadLabel:
		// The labels of another syntax are one cause, and leave the meaning plain.
		c.reportedBadLabel = true
		c.findings.Add(catalog.Warningf(catalog.RuleSchema, at, "The Protobuf compiler refuses this: %s.", cause).
			WithFix("Make the labels agree with the syntax line. Without that line, a file is proto2."))
	}
}

func (c *converter) invalid(at catalog.Position, format string, args ...any) {
	if !c.broken {
		c.findings.Add(catalog.Errorf(catalog.RuleSchema, at, format, args...))
	}
}

// position places a point of the source in its file. The indentation of source
// within YAML is not known, and so neither is the column.
func (c *converter) position(at ast.SourcePos) catalog.Position {
	position := catalog.Position{File: c.path, Line: c.firstLine}
	if c.multiline {
		position.Line += max(at.Line-1, 0)
	}
	if c.node == c.node.File.Root {
		position.Column = at.Col
	}
	return position
}
