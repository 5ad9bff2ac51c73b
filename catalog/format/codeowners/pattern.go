package codeowners

import (
	"regexp"
	"strings"
)

// pattern is a path pattern as in .gitignore, with GitHub's exceptions: there
// is no negation and no character range, and docs/* stops at the files in docs.
type pattern struct {
	// literals are the segments without wildcards.
	literals []string
	// matches is a regular expression's, which takes linear time on any pattern.
	matches func(path string) bool
}

var (
	patternToken = regexp.MustCompile(`\\.|\*+|.`)
	// unsupported matches negation, an escaped comment sign, and a range.
	unsupported = regexp.MustCompile(`^!|^\\#|(^|[^\\])\[`)
)

// parsePattern reads a pattern. In GitLab, any that does not start with a slash matches at any depth.
func parsePattern(text string, gitLab bool) (p pattern, valid bool) {
	name, folderOnly := strings.CutSuffix(text, "/")
	if name == "" || unsupported.MatchString(text) {
		return p, false
	}
	var expression strings.Builder
	expression.WriteString("^")
	anchored := strings.Contains(name, "/")
	if !anchored || gitLab && !strings.HasPrefix(name, "/") {
		expression.WriteString("(.*/)?")
	}
	segments := strings.Split(strings.TrimPrefix(name, "/"), "/")
	for i, segment := range segments {
		last := i == len(segments)-1
		switch {
		case segment == "**" && last:
			expression.WriteString(".+")
		case segment == "**":
			expression.WriteString("(.*/)?")
		case last:
			expression.WriteString(segmentRegexp(segment))
		default:
			expression.WriteString(segmentRegexp(segment) + "/")
		}
		if segment != "" && !strings.ContainsAny(segment, `*?\`) {
			p.literals = append(p.literals, segment)
		}
	}
	switch {
	case folderOnly:
		expression.WriteString("/")
	case anchored && segments[len(segments)-1] == "*":
		expression.WriteString("$")
	default:
		expression.WriteString("(/|$)")
	}
	compiled, err := regexp.Compile(expression.String())
	if err != nil {
		return p, false
	}
	p.matches = compiled.MatchString
	return p, true
}

func segmentRegexp(segment string) string {
	return patternToken.ReplaceAllStringFunc(segment, func(token string) string {
		switch token[0] {
		case '*':
			return "[^/]*"
		case '?':
			return "[^/]"
		}
		return regexp.QuoteMeta(strings.TrimPrefix(token, `\`))
	})
}
