package asyncapi

import (
	"net/mail"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"eventbook/catalog/document"
)

// valueSpec limits a value that Eventbook can read in any case. A value that does
// not fit is only a warning, since AsyncAPI's own tools reject the document for it.
type valueSpec struct {
	// wanted completes "must be".
	wanted string
	fits   func(*document.Node) bool
}

func valueOf(wanted string, fits func(*document.Node) bool) keySpec {
	return keySpec{value: &valueSpec{wanted, fits}}
}

func ofKind(kind document.Kind) keySpec {
	return valueOf(kind.String(), func(n *document.Node) bool { return n.Kind() == kind })
}

var (
	anyText    = ofKind(document.String)
	anyFlag    = ofKind(document.Bool)
	anyList    = ofKind(document.Array)
	anyInteger = valueOf("a whole number", func(n *document.Node) bool { _, whole := integerOf(n); return whole })

	listOfTexts    = listOfKind(document.String)
	listOfMappings = listOfKind(document.Object)

	absoluteURL = textThatIs("a whole URL, such as https://example.com/", func(text string) bool {
		parsed, err := url.Parse(text)
		return err == nil && parsed.IsAbs() && !strings.ContainsAny(text, " {}")
	})
	emailAddress = textThatIs("an email address", func(text string) bool {
		parsed, err := mail.ParseAddress(text)
		return err == nil && parsed.Address == text && strings.Contains(text[strings.LastIndexByte(text, '@'):], ".")
	})
	runtimeExpression = textThatIs("a place in a message, such as $message.header#/id", regexp.MustCompile(`^\$message\.(header|payload)#`).MatchString)
)

// textThatIs describes a key that must be text, and should have some form.
func textThatIs(wanted string, fits func(string) bool) keySpec {
	spec := valueOf(wanted, func(n *document.Node) bool { return fits(n.Text) })
	spec.kind = document.String
	return spec
}

func integerOf(n *document.Node) (value float64, whole bool) {
	value, err := strconv.ParseFloat(string(n.JSON()), 64)
	return value, err == nil && n.Kind() == document.Number && value == float64(int64(value))
}

func atLeast(minimum int) keySpec {
	return valueOf("a whole number from "+strconv.Itoa(minimum)+" up", func(n *document.Node) bool {
		value, whole := integerOf(n)
		return whole && value >= float64(minimum)
	})
}

func oneOf(words ...string) keySpec {
	wanted := words[len(words)-1]
	if len(words) > 1 {
		wanted = strings.Join(words[:len(words)-1], ", ") + " or " + wanted
	}
	return valueOf(wanted, func(n *document.Node) bool { return slices.Contains(words, n.Str()) })
}

// asNumber adds that the value must not be quoted.
func (r keySpec) asNumber() keySpec {
	return valueOf("the number "+r.value.wanted, func(n *document.Node) bool { return n.Kind() == document.Number && r.value.fits(n) })
}

// someOf describes a list of some words.
func someOf(words ...string) keySpec {
	each := oneOf(words...).value
	return valueOf("a list of "+each.wanted, func(n *document.Node) bool {
		return n.Kind() == document.Array && !slices.ContainsFunc(n.Items, func(item document.Node) bool { return !each.fits(&item) })
	})
}

// listOfKind describes a key that must be a list, and whose items should be of one kind.
func listOfKind(kind document.Kind) keySpec {
	spec := valueOf("a list in which each item is "+kind.String(), func(n *document.Node) bool {
		return !slices.ContainsFunc(n.Items, func(item document.Node) bool { return item.Type != kind })
	})
	spec.kind = document.Array
	return spec
}

// checkFit warns of a value that does not fit its key. It may be nil.
func (r *reader) checkFit(member, value *document.Node, spec *valueSpec) {
	if spec != nil && value != nil && !spec.fits(value) {
		r.warningf(member, "%s must be %s. Other tools reject the document.", member.Key, spec.wanted)
	}
}
