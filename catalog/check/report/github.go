package report

import (
	"fmt"
	"io"
	"strings"

	"eventbook/catalog"
)

// writeGitHub writes workflow commands, which GitHub Actions shows beside the
// lines of a pull request.
func (r Result) writeGitHub(out io.Writer) {
	data := strings.NewReplacer("%", "%25")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	for _, f := range append(r.annotations(), r.listedFindings()...) {
		level := string(f.Severity)
		if f.Severity == catalog.Info {
			level = "notice"
		}
		fmt.Fprintf(out, "::%s file=%s", level, StripControl(property.Replace(r.inRepository(f.Position).File)))
		if f.Line > 0 {
			fmt.Fprintf(out, ",line=%d", f.Line)
		}
		if f.Column > 0 {
			fmt.Fprintf(out, ",col=%d", f.Column)
		}
		fmt.Fprintf(out, ",title=%s::%s%%0AFix: %s\n", f.Rule, data.Replace(StripControl(f.Message)), data.Replace(StripControl(f.Fix)))
	}
	fmt.Fprintln(out, r.summary())
	if r.Changes != nil {
		fmt.Fprintln(out, r.review(r.Prefix).summary())
	}
}
