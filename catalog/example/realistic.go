package example

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"eventbook/catalog"
)

// moment is when every generated example takes place, give or take its index.
func moment(at spot) time.Time {
	return time.Date(2026, time.March, 12+at.index, 9, 30, 0, 0, time.UTC)
}

func uuid(at spot) string {
	a, b := at.rng.Uint64(), at.rng.Uint64()
	return fmt.Sprintf("%08x-%04x-4%03x-a%03x-%012x", a>>32, a>>16&0xffff, a&0xfff, b>>52, b&(1<<48-1))
}

// formatted returns a text in the type's format, if that is a known one.
// Addresses come from the ranges that are reserved for documentation.
func formatted(t *catalog.Type, at spot) (string, bool) {
	n := strconv.Itoa(at.index + 1)
	switch strings.ToLower(cmp.Or(t.Format, constraint(t, "contentEncoding"))) {
	case "date-time", "datetime", "timestamp":
		return moment(at).Format(time.RFC3339), true
	case "date":
		return moment(at).Format(time.DateOnly), true
	case "time":
		return "09:30:00Z", true
	case "duration":
		// The second is how Protobuf writes one.
		return []string{"PT15M", "900s"}[at.retry%2], true
	case "period":
		return moment(at).Format(time.RFC3339) + "/PT15M", true
	case "uuid", "guid":
		return uuid(at), true
	case "email", "idn-email":
		return "user" + n + "@example.com", true
	case "hostname", "idn-hostname":
		return "host" + n + ".example.com", true
	case "ipv4":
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

// nameWords returns the last word of a field's name, and all of them joined.
func nameWords(at spot) (last, whole string) {
	words := strings.Split(catalog.Slug(cmp.Or(catalog.HeaderAttribute(at.name), at.name)), "-")
	return words[len(words)-1], strings.Join(words, "")
}

// textFor guesses from a field's name what its text looks like.
func textFor(at spot) string {
	last, whole := nameWords(at)
	for _, word := range []string{whole, last, strings.TrimSuffix(last, "s")} {
		if text, known := formatted(&catalog.Type{Format: formatNamed(word)}, at); known {
			return text
		}
		if text := textNamed(word); text != "" && at.index == 0 {
			return text
		}
	}
	subject := strings.ReplaceAll(catalog.Slug(cmp.Or(at.name, "text")), "-", " ")
	if slices.Contains([]string{"id", "ids", "key", "number", "no", "ref", "reference", "code", "sku"}, last) {
		prefix := strings.ToUpper(string([]rune(subject)[:min(3, len([]rune(subject)))]))
		return strings.TrimSpace(prefix) + "-" + strconv.Itoa(10000+at.rng.IntN(90000))
	}
	if last == "name" && whole == last && at.owner != "" {
		subject = strings.ReplaceAll(catalog.Slug(at.owner), "-", " ")
	}
	if at.index > 0 {
		subject += " " + strconv.Itoa(at.index+1)
	}
	return "Example " + subject
}

func formatNamed(word string) string {
	switch word {
	case "at", "time", "timestamp", "datetime", "created", "updated", "modified", "since", "until":
		return "date-time"
	case "date", "day", "on", "dateofbirth", "birthday":
		return "date"
	case "uuid", "guid", "eventid", "messageid", "correlationid", "causationid", "requestid", "traceid":
		return "uuid"
	case "email", "emailaddress":
		return "email"
	case "url", "uri", "link", "href", "website", "dataschema":
		return "uri"
	case "host", "hostname", "domain":
		return "hostname"
	case "ip", "ipaddress":
		return "ipv4"
	case "duration":
		return "duration"
	}
	return ""
}

func textNamed(word string) string {
	switch word {
	case "specversion":
		return "1.0"
	case "version":
		return "1.0.0"
	case "contenttype", "datacontenttype", "mimetype", "mediatype":
		return "application/json"
	case "source":
		return "/example/source"
	case "currency", "currencycode":
		return "EUR"
	case "country", "countrycode":
		return "NL"
	case "city":
		return "Rotterdam"
	case "street", "address":
		return "1 Example Street"
	case "postcode", "postalcode", "zip", "zipcode":
		return "3011 AA"
	case "language", "lang", "languagecode":
		return "en"
	case "locale":
		return "en-GB"
	case "timezone":
		return "Europe/Amsterdam"
	case "phone", "phonenumber", "mobile", "telephone":
		return "+12025550100"
	case "amount", "price":
		return "12.50"
	}
	return ""
}

// numberFor guesses from a field's format and name what its number looks like.
func numberFor(t *catalog.Type, whole bool, at spot) string {
	last, _ := nameWords(at)
	switch format := strings.TrimPrefix(t.Format, "local-"); {
	case format == "timestamp-micros":
		return strconv.FormatInt(moment(at).UnixMicro(), 10)
	case format == "timestamp-nanos":
		return strconv.FormatInt(moment(at).UnixNano(), 10)
	case format == "timestamp-millis":
		return strconv.FormatInt(moment(at).UnixMilli(), 10)
	case format == "date":
		return strconv.FormatInt(moment(at).Unix()/(24*60*60), 10)
	case formatNamed(last) == "date-time":
		return strconv.FormatInt(moment(at).Unix(), 10)
	}
	switch last {
	case "id", "number", "sequence", "offset":
		return strconv.Itoa(1000 + at.rng.IntN(9000))
	case "version", "revision", "page", "attempt", "priority":
		return "1"
	case "year":
		return strconv.Itoa(moment(at).Year())
	case "latitude", "lat":
		return "51.92"
	case "longitude", "lon", "lng":
		return "4.48"
	case "cents":
		return "1250"
	}
	if whole {
		return strconv.Itoa(2 + at.rng.IntN(8))
	}
	return "12.5"
}

// placeholder reports whether a value only says that there is none.
func placeholder(value catalog.JSON) bool {
	text := strings.ToUpper(string(value))
	return strings.HasSuffix(text, `UNSPECIFIED"`) || strings.HasSuffix(text, `UNKNOWN"`)
}
