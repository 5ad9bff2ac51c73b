package generate

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"eventbook/catalog"
)

// exampleTime is when every generated example takes place, give or take its index.
func exampleTime(at target) time.Time {
	return time.Date(2026, time.March, 12+at.index, 9, 30, 0, 0, time.UTC)
}

func uuid(at target) string {
	a, b := at.rng.Uint64(), at.rng.Uint64()
	return fmt.Sprintf("%08x-%04x-4%03x-a%03x-%012x", a>>32, a>>16&0xffff, a&0xfff, b>>52, b&(1<<48-1))
}

// textInFormat returns a text in the type's format, if that is a known one.
// Addresses come from the ranges that are reserved for documentation.
func textInFormat(t *catalog.Type, at target) (string, bool) {
	n := strconv.Itoa(at.index + 1)
	switch strings.ToLower(cmp.Or(t.Format, constraint(t, "contentEncoding"))) {
	case "date-time", "datetime", "timestamp":
		return exampleTime(at).Format(time.RFC3339), true
	case "date":
		return exampleTime(at).Format(time.DateOnly), true
	case "time":
		return "09:30:00Z", true
	case "duration":
		// The second is how Protobuf writes one.
		return []string{"PT15M", "900s"}[at.retry%2], true
	case "period":
		return exampleTime(at).Format(time.RFC3339) + "/PT15M", true
	case "uuid", "guid":
		return uuid(at), true
	case "email", "idn-email":
		return "user" + n + "@example.com", true
	case "hostname", "idn-hostname", "host":
		return "host" + n + ".example.com", true
	case "ipv4", "ip":
		return "192.0.2." + n, true
	case "ipv6":
		return "2001:db8::" + n, true
	case "uri", "url", "iri", "uri-reference", "iri-reference", "uri-template":
		return "https://example.com/" + cmp.Or(catalog.Slug(at.name), "items") + "/" + n, true
	case "json-pointer":
		return "/items/" + n, true
	case "relative-json-pointer":
		return "0/items/" + n, true
	case "regex":
		return "^[a-z]+$", true
	case "semver":
		return "1.0." + n, true
	case "byte", "base64", "binary":
		return "c2FtcGxl", true
	case "int32", "int64", "uint32", "uint64":
		return "4" + n, true
	case "decimal":
		return "12.50", true
	}
	return "", false
}

// spellingsOf returns a text, and if it ends in a time of day, the other ways to write that.
// A pattern often demands one of them, and digits that are drawn from it seldom make a date.
func spellingsOf(text string) (spellings []string) {
	clock, isTime := strings.CutSuffix(text, ":00Z")
	if !isTime {
		return []string{text}
	}
	for _, seconds := range []string{":00", ":00.000", ":00.000000", ":00.0000000", ":00.000000000"} {
		spellings = append(spellings, clock+seconds+"Z", clock+seconds+"+00:00")
	}
	return spellings
}

// isPlaceholder reports whether a value only says that there is none.
func isPlaceholder(value catalog.JSON) bool {
	text := strings.ToUpper(string(value))
	return strings.HasSuffix(text, `UNSPECIFIED"`) || strings.HasSuffix(text, `UNKNOWN"`)
}
