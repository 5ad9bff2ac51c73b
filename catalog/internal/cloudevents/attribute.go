// Package cloudevents holds the rules of CloudEvents 1.0.2 for the names and
// values of context attributes, which hold for contracts and payloads alike.
package cloudevents

import (
	"math"
	"mime"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"eventbook/catalog"
)

// SpecVersion is the value of specversion for every 1.0.x release.
const SpecVersion = "1.0"

var (
	attributeName = regexp.MustCompile(`^[a-z0-9]+$`)
	// uriText matches the characters of RFC 3986, which url.Parse does not insist on.
	uriText   = regexp.MustCompile(`^([\w\-.~:/?#\[\]@!$&'()*+,;=]|%[[:xdigit:]]{2})+$`)
	timestamp = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)[Tt]([01]\d|2[0-3]):[0-5]\d:([0-5]\d|60)(\.\d+)?([Zz]|[+-]([01]\d|2[0-3]):[0-5]\d)$`)
)

// Required lists the attributes that every event has.
func Required() []string { return catalog.CloudEventsAttributes()[:4] }

// Core reports whether the specification itself defines an attribute. The
// values of all of those are text.
func Core(name string) bool { return slices.Contains(catalog.CloudEventsAttributes(), name) }

// IsData reports whether a member of a structured event holds its data.
func IsData(name string) bool { return name == catalog.DataField || name == "data_base64" }

// NameFault returns what is wrong with an attribute's name, or "". Like every
// fault, it is the rest of a sentence that starts with the attribute.
func NameFault(name string) string {
	if !attributeName.MatchString(name) {
		return "must have a name of lower-case letters and digits only"
	}
	return ""
}

// TextFault returns what is wrong with an attribute's value as text, or "".
// It never repeats the value, which may be personal.
func TextFault(name, text string) string {
	switch {
	case strings.ContainsFunc(text, forbidden):
		return "must not hold control characters"
	case text == "" && Core(name):
		return "must not be empty"
	case name == "specversion" && text != SpecVersion:
		return `must be "` + SpecVersion + `"`
	case name == "source" && !isURI(text, false):
		return "must be a URI reference, such as /depots/hull or https://example.com/depots"
	case name == "dataschema" && !isURI(text, true):
		return "must be an absolute URI, such as https://example.com/schemas/1"
	case name == "time" && !IsTimestamp(text):
		return "must be an RFC 3339 timestamp, such as 2027-06-30T09:00:00Z"
	case name == "datacontenttype" && !isMediaType(text):
		return "must be a media type, such as application/json"
	}
	return ""
}

// ValueFault returns what is wrong with an attribute's value in JSON, or "".
// Null is the same as no value.
func ValueFault(name string, value catalog.JSON) string {
	switch {
	case value == "" || value == "null":
		if slices.Contains(Required(), name) {
			return "is required"
		}
		return ""
	case value[0] == '"':
		return TextFault(name, value.Plain())
	case Core(name):
		return "must be a string"
	case value == "true" || value == "false":
		return ""
	}
	if n, err := strconv.ParseInt(string(value), 10, 64); err != nil || n < math.MinInt32 || n > math.MaxInt32 {
		return "must be a string, a boolean or a 32-bit integer"
	}
	return ""
}

// IsTimestamp reports whether a text is a date-time of RFC 3339. Unlike
// time.Parse it accepts leap seconds and lower case, and no one-digit hours.
func IsTimestamp(text string) bool {
	parts := timestamp.FindStringSubmatch(text)
	if parts == nil {
		return false
	}
	_, err := time.Parse(time.DateOnly, parts[1])
	return err == nil
}

func forbidden(r rune) bool {
	return unicode.IsControl(r) || unicode.Is(unicode.Noncharacter_Code_Point, r)
}

func isURI(text string, absolute bool) bool {
	parsed, err := url.Parse(text)
	return err == nil && uriText.MatchString(text) && (!absolute || parsed.IsAbs())
}

func isMediaType(text string) bool {
	mediaType, _, err := mime.ParseMediaType(text)
	return err == nil && strings.Contains(mediaType, "/")
}
