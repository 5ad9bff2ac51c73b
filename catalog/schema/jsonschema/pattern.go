package jsonschema

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"time"

	"github.com/dlclark/regexp2/v2"
	engine "github.com/santhosh-tekuri/jsonschema/v6"
)

// MaxMatchTime bounds one match of a pattern that needs backtracking, such as
// one with a lookahead. A text that takes longer does not match.
const MaxMatchTime = 100 * time.Millisecond

// compilePattern prefers Go's engine, which takes linear time.
func compilePattern(pattern string) (engine.Regexp, error) {
	if linear, err := regexp.Compile(pattern); err == nil {
		return linear, nil
	}
	compiled, err := regexp2.Compile(pattern, regexp2.ECMAScript|regexp2.Unicode)
	if err != nil {
		compiled, err = regexp2.Compile(pattern, regexp2.ECMAScript)
	}
	if err != nil {
		return nil, err
	}
	compiled.MatchTimeout = MaxMatchTime
	return backtrackingRegexp{compiled}, nil
}

// patternError says why no engine accepts a pattern, or returns nil.
func patternError(pattern string) error {
	_, err := syntax.Parse(pattern, syntax.Perl)
	fault, faulty := errors.AsType[*syntax.Error](err)
	if !faulty {
		return nil
	}
	if _, err := compilePattern(pattern); err == nil {
		return nil
	}
	return errors.New(fault.Code.String())
}

type backtrackingRegexp struct{ *regexp2.Regexp }

func (b backtrackingRegexp) MatchString(text string) bool {
	matched, err := b.Regexp.MatchString(text)
	return matched && err == nil
}
