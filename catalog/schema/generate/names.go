package generate

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"eventbook/catalog"
)

// nameAffixes is what a platform adds to a name: Salesforce's __c, a header's X-.
var nameAffixes = regexp.MustCompile(`__[a-z]$|^[xX]-`)

func wordsOf(name string) []string {
	return strings.Split(catalog.Slug(nameAffixes.ReplaceAllString(cmp.Or(catalog.HeaderAttribute(name), name), "")), "-")
}

// nameWords returns the last word of a field's name, and all of them joined.
func nameWords(at target) (last, whole string) {
	words := wordsOf(at.name)
	return words[len(words)-1], strings.Join(words, "")
}

// textFor guesses from a field's name what its text looks like.
func textFor(at target) string {
	last, whole := nameWords(at)
	words := wordsOf(cmp.Or(at.name, "text"))
	for _, word := range []string{whole, strings.Join(words[max(0, len(words)-2):], ""), last, strings.TrimSuffix(last, "s")} {
		if text, known := textInFormat(&catalog.Type{Format: formatNamed(word)}, at); known {
			return text
		}
		if text := textNamed(word); text != "" && at.index == 0 {
			return text
		}
	}
	subject := strings.Join(words, " ")
	if slices.Contains([]string{"id", "ids", "key", "number", "no", "ref", "reference", "code", "sku"}, last) {
		return prefixFor(words) + "-" + strconv.Itoa(10000+at.rng.IntN(90000))
	}
	if last == "name" && whole == last && at.parentName != "" {
		subject = strings.Join(wordsOf(at.parentName), " ")
	}
	if at.index > 0 {
		subject += " " + strconv.Itoa(at.index+1)
	}
	return "Example " + subject
}

// prefixFor starts an identifier with the name of what it identifies.
func prefixFor(words []string) string {
	prefix := []rune(words[0])
	if len(words) > 1 && words[len(words)-2] == "by" {
		return "USER"
	}
	const maxWordLength, abbreviated = 5, 3
	if len(prefix) > maxWordLength {
		prefix = prefix[:abbreviated]
	}
	return strings.ToUpper(string(prefix))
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
	case "macaddress":
		return "00:00:5e:00:53:01"
	case "walletaddress", "contractaddress":
		return "0x" + strings.Repeat("0123456789", 4)
	case "traceparent":
		return "00-" + strings.Repeat("1a2b3c4d", 4) + "-" + strings.Repeat("5e6f", 4) + "-01"
	case "firstname", "givenname":
		return "Alex"
	case "lastname", "familyname", "surname":
		return "Example"
	case "username", "login":
		return "user1"
	case "status", "state":
		return "active"
	case "quantity", "count":
		return "3"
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
func numberFor(t *catalog.Type, whole bool, at target) string {
	last, name := nameWords(at)
	words := wordsOf(at.name)
	switch format := strings.TrimPrefix(t.Format, "local-"); {
	case format == "timestamp-micros":
		return strconv.FormatInt(exampleTime(at).UnixMicro(), 10)
	case format == "timestamp-nanos":
		return strconv.FormatInt(exampleTime(at).UnixNano(), 10)
	case format == "timestamp-millis":
		return strconv.FormatInt(exampleTime(at).UnixMilli(), 10)
	case format == "date":
		return strconv.FormatInt(exampleTime(at).Unix()/(24*60*60), 10)
	case last == "time" && slices.ContainsFunc(words, isDurationWord):
		return "120"
	case formatNamed(last) == "date-time":
		return strconv.FormatInt(exampleTime(at).Unix(), 10)
	case last == "date" && t.Native == "long" || (last == "ms" || last == "millis") && isTimestampName(words[:len(words)-1]):
		return strconv.FormatInt(exampleTime(at).UnixMilli(), 10)
	case name == "statuscode" || slices.Contains(words, "http") && (last == "status" || last == "code"):
		return "200"
	}
	switch last {
	case "id", "number", "sequence", "offset":
		return strconv.Itoa(1000 + at.rng.IntN(9000))
	case "version", "revision", "page", "attempt", "priority":
		return "1"
	case "year":
		return strconv.Itoa(exampleTime(at).Year())
	case "latitude", "lat":
		return "51.92"
	case "longitude", "lon", "lng":
		return "4.48"
	case "age":
		return "34"
	case "port":
		return "8080"
	case "ms", "millis":
		return "120"
	case "cents":
		return "1250"
	}
	if whole {
		return strconv.Itoa(2 + at.rng.IntN(8))
	}
	return "12.5"
}

// isDurationWord reports whether a word makes a time a length of time.
func isDurationWord(word string) bool {
	return slices.Contains([]string{"response", "elapsed", "processing", "wait", "execution", "total", "load", "lead", "cpu"}, word)
}

func isTimestampName(words []string) bool {
	return len(words) > 0 && (formatNamed(words[len(words)-1]) == "date-time" || words[len(words)-1] == "ts") && !slices.ContainsFunc(words, isDurationWord)
}
