package jsonschema

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"time"

	"github.com/dlclark/regexp2/v2"

	"eventbook/catalog/schema/jsonschema/internal/logic"
)

// MaxMatchTime bounds one match of a pattern that needs backtracking, such as one with a lookahead.
const MaxMatchTime = 100 * time.Millisecond

// pattern is a regular expression, compiled by one of two engines.
type pattern struct {
	source       string
	linear       *regexp.Regexp
	backtracking *regexp2.Regexp
}

// compilePattern prefers Go's engine, which takes linear time.
func compilePattern(source string) (pattern, error) {
	if linear, err := regexp.Compile(logic.GoSyntax(source)); err == nil {
		return pattern{source: source, linear: linear}, nil
	}
	compiled, err := regexp2.Compile(source, regexp2.ECMAScript|regexp2.Unicode)
	if err != nil {
		compiled, err = regexp2.Compile(source, regexp2.ECMAScript)
	}
	if err != nil {
		return pattern{}, err
	}
	compiled.MatchTimeout = MaxMatchTime
	return pattern{source: source, backtracking: compiled}, nil
}

// String returns the pattern as the schema writes it.
func (p pattern) String() string { return p.source }

// match reports whether the pattern is found in a text. That means nothing
// unless the search has finished in time.
func (p pattern) match(text string) (matched, finished bool) {
	if p.linear != nil {
		return p.linear.MatchString(text), true
	}
	matched, err := p.backtracking.MatchString(text)
	return matched, err == nil
}

// patternError says why no engine accepts a pattern, or returns nil.
func patternError(source string) error {
	_, err := syntax.Parse(source, syntax.Perl)
	fault, faulty := errors.AsType[*syntax.Error](err)
	if !faulty {
		return nil
	}
	if _, err := compilePattern(source); err == nil {
		return nil
	}
	return errors.New(fault.Code.String())
}
