package protobuf

import (
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
)

// Nothing here evaluates CEL. An expression is only taken apart, so that two can be compared.

var (
	celToken = regexp.MustCompile(`//[^\n]*|(?i:b?r)(?:"[^"\n]*"|'[^'\n]*')|(?s:""".*?"""|'''.*?''')|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\d+\.\d+|\w+|&&|\|\||[<>=!]=|\S`)
	// celNumber matches a literal whose tokens have been joined.
	celNumber = regexp.MustCompile(`^-?\d+(\.\d+)?u?$`)
	celBounds = map[string]string{"<": "exclusiveMaximum", "<=": "maximum", ">": "exclusiveMinimum", ">=": "minimum"}
)

// maxCELTokens is the length above which an expression is not taken apart.
const maxCELTokens = 1000

// expression is the tokens of a CEL expression, in one spelling.
type expression []string

func parseExpression(text string) (e expression) {
	for _, token := range celToken.FindAllString(text, -1) {
		if strings.HasPrefix(token, "//") {
			continue
		}
		if inner := strings.Trim(token, "'"); token[0] == '\'' && len(inner) == len(token)-2 && !strings.ContainsAny(inner, `"\`) {
			token = `"` + inner + `"`
		}
		e = append(e, token)
	}
	return e
}

// conditions returns what must all hold for a value to pass. The words of an error are no part of it.
func (e expression) conditions() []catalog.Constraint {
	if len(e) > maxCELTokens {
		return e.asOneCondition()
	}
	if len(e) == 0 || slices.Equal(e, expression{`""`}) {
		return nil
	}
	if e[0] == "(" && e[len(e)-1] == ")" && len(e.outermost()) == 1 {
		return e[1 : len(e)-1].conditions()
	}
	if test, branches, found := e.cut("?"); found {
		switch then, otherwise, _ := branches.cut(":"); {
		case otherwise.isError():
			return append(test.conditions(), then.conditions()...)
		case then.isError():
			return append(slices.Concat(expression{"!", "("}, test, expression{")"}).asOneCondition(), otherwise.conditions()...)
		}
		return e.asOneCondition()
	}
	if left, right, found := e.cut("&&"); found && e.count("||") == 0 {
		return append(left.conditions(), right.conditions()...)
	}
	for operator, bound := range celBounds {
		left, right, found := e.cut(operator)
		if number := strings.Join(right, ""); found && e.countTests() == 1 && celNumber.MatchString(number) {
			return []catalog.Constraint{{Name: bound + " " + strings.Join(left, " "), Value: strings.TrimSuffix(number, "u")}}
		}
	}
	return e.asOneCondition()
}

func (e expression) asOneCondition() []catalog.Constraint {
	return []catalog.Constraint{{Name: "cel", Value: strings.Join(e, " ")}}
}

// isError reports whether the expression gives a text that is not empty, by which a rule refuses a value.
func (e expression) isError() bool {
	if len(e) == 0 || !strings.ContainsAny(e[0][:1], `"'`) || strings.Trim(e[0], `"'`) == "" || e.countTests() > 0 {
		return false
	}
	return len(e) == 1 || e[1] == "+" || slices.Equal(e[1:min(3, len(e))], expression{".", "format"}) && len(e.outermost()) == 4
}

// outermost returns the places of the tokens that lie in no brackets. A pair of brackets counts as its first.
func (e expression) outermost() (places []int) {
	depth := 0
	for i, token := range e {
		if depth == 0 {
			places = append(places, i)
		}
		switch token {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
	}
	return places
}

// cut parts the expression at the first such operator outside brackets.
func (e expression) cut(operator string) (before, after expression, found bool) {
	for _, i := range e.outermost() {
		if e[i] == operator {
			return e[:i], e[i+1:], true
		}
	}
	return e, nil, false
}

// count returns how often the operators stand outside brackets.
func (e expression) count(operators ...string) int {
	return len(slices.DeleteFunc(e.outermost(), func(i int) bool { return !slices.Contains(operators, e[i]) }))
}

// countTests counts the operators outside brackets that bind less tightly than arithmetic.
func (e expression) countTests() int {
	return e.count("?", "||", "&&", "==", "!=", "<", "<=", ">", ">=", "in")
}
