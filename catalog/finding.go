package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Severity says how much a finding matters.
type Severity string

// The severities. Off exists only in configuration, where it silences a rule.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Info    Severity = "info"
	Off     Severity = "off"
)

// Rule identifies a kind of finding. Package lint describes every rule.
type Rule string

// The rules under which readers report.
const (
	RuleSyntax        Rule = "syntax"                 // The file cannot be parsed.
	RuleReference     Rule = "broken-reference"       // A $ref, import or type name leads nowhere.
	RuleRemote        Rule = "remote-reference"       // A $ref names a URL that no file stands for.
	RuleStructure     Rule = "structure"              // A document breaks its specification.
	RuleSchema        Rule = "invalid-schema"         // A schema breaks the rules of its format.
	RuleValue         Rule = "invalid-value"          // A value of one of our own keys cannot be read.
	RuleUnknownKey    Rule = "unknown-key"            // A key is not one that we know.
	RuleIgnoredKey    Rule = "ignored-key"            // A key has no effect where it stands.
	RuleUnsupported   Rule = "unsupported-format"     // The format is one that we do not read.
	RuleLimit         Rule = "limit"                  // The input is past a stated limit.
	RuleSource        Rule = "unavailable-source"     // A source cannot be read, or brought up to date.
	RuleNoMessage     Rule = "no-message"             // An operation does not say what travels on its channel.
	RuleCollision     Rule = "id-collision"           // Different things claim one id.
	RuleMetadataDrift Rule = "metadata-drift"         // A document differs from the metadata of its platform event.
	RuleConflict      Rule = "conflicting-definition" // Two services send one event, and define it differently.
)

// The rules under which changes are reported, and so can be waived.
const (
	RuleBreakingChange Rule = "breaking-change"
	RuleMeaningChange  Rule = "meaning-change"
)

// Finding is one thing that is wrong with, or missing from, the input.
type Finding struct {
	Rule     Rule
	Severity Severity
	Position
	// Message is a plain sentence that names the cause.
	Message string
	// Fix says what to do, where that is more specific than the rule's own advice.
	Fix string
}

// Errorf returns a finding of severity Error.
func Errorf(rule Rule, at Position, format string, args ...any) Finding {
	return Finding{Rule: rule, Severity: Error, Position: at, Message: fmt.Sprintf(format, args...)}
}

// Warningf returns a finding of severity Warning.
func Warningf(rule Rule, at Position, format string, args ...any) Finding {
	return Finding{Rule: rule, Severity: Warning, Position: at, Message: fmt.Sprintf(format, args...)}
}

// HidesFile reports whether the finding means that a whole file may be unread.
func (f Finding) HidesFile() bool {
	return f.Severity == Error && (f.Rule == RuleSyntax || f.Rule == RuleLimit)
}

// WithFix returns the finding with advice on how to mend it.
func (f Finding) WithFix(format string, args ...any) Finding {
	f.Fix = fmt.Sprintf(format, args...)
	return f
}

// HidesDefinition reports whether the finding means that some definition could not be read.
func (f Finding) HidesDefinition() bool {
	return f.Rule == RuleRemote || f.Severity == Error && (f.Rule == RuleSyntax || f.Rule == RuleLimit || f.Rule == RuleReference)
}

// Compare orders findings by position, rule and message.
func (f Finding) Compare(g Finding) int {
	if order := f.Position.Compare(g.Position); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(f.Rule, g.Rule), strings.Compare(f.Message, g.Message))
}

// Findings collects what a reader reports.
type Findings []Finding

// Add appends findings.
func (fs *Findings) Add(found ...Finding) { *fs = append(*fs, found...) }

// Sorted returns the findings in file order, each once.
func (fs Findings) Sorted() Findings {
	if len(fs) < 2 {
		return fs
	}
	sorted := slices.SortedStableFunc(slices.Values(fs), Finding.Compare)
	return slices.CompactFunc(sorted, func(a, b Finding) bool { return a.Compare(b) == 0 })
}

// Located returns the message after its position, as in "a.yaml:3:1: The key is repeated."
func (f Finding) Located() string { return f.String() + ": " + f.Message }
