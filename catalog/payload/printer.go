package payload

import (
	"bufio"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Printer writes faults as they are found, and then the summary, as text or as
// the JSON of a Verdict.
type Printer struct {
	Summary
	out     *bufio.Writer
	asJSON  bool
	printed bool
}

// Printer returns a Printer for a run of this checker.
func (c *Checker) Printer(w io.Writer, asJSON bool) *Printer {
	return &Printer{Summary: c.Summary(), out: bufio.NewWriter(w), asJSON: asJSON}
}

// Print counts the results from a file and writes their faults.
func (p *Printer) Print(file string, results []Result) error {
	for _, f := range p.Count(file, results) {
		if f.Version != "" && !p.asJSON {
			f.Rule += ", in version " + f.Version
		}
		switch {
		case p.asJSON:
			if err := p.printJSON(f); err != nil {
				return err
			}
		case f.Path == "":
			fmt.Fprintf(p.out, "%s:%d: %s [%s]\n", f.File, f.Line, f.Message, f.Rule)
		default:
			fmt.Fprintf(p.out, "%s:%d: %s: %s [%s]\n", f.File, f.Line, f.Path, f.Message, f.Rule)
		}
	}
	return p.out.Flush()
}

const jsonOpening = `{"errors":[`

func (p *Printer) printJSON(f Fault) error {
	before := ",\n"
	if !p.printed {
		before, p.printed = jsonOpening+"\n", true
	}
	// A file's name need not be UTF-8.
	text, err := json.Marshal(f, jsontext.AllowInvalidUTF8(true))
	fmt.Fprintf(p.out, "%s%s", before, text)
	return err
}

// Close writes the summary.
func (p *Printer) Close() error {
	if !p.asJSON {
		fmt.Fprintln(p.out, p.Sentence())
		for _, rule := range p.UncheckedRules {
			fmt.Fprintln(p.out, "  "+rule)
		}
		return p.out.Flush()
	}
	summary, err := json.Marshal(p.Summary)
	if err != nil {
		return err
	}
	before := "\n"
	if !p.printed {
		before = jsonOpening
	}
	// The summary's members follow the list within one object.
	fmt.Fprintf(p.out, "%s],%s\n", before, summary[1:])
	return p.out.Flush()
}
