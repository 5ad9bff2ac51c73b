package bare

import (
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
)

var (
	// A version is a whole name, follows a v, or has several numbers: "form-1099" has none.
	wholeVersion  = regexp.MustCompile(`^(?i)v?(\d+(?:[._-]\d+)*(?:-?(?:alpha|beta|rc|draft|preview|p\d)[\w.]*)?)$`)
	versionSuffix = regexp.MustCompile(`^(.+?)(?:[-_.+@ ]+[vV](\d+(?:[._-]\d+)*(?:(?:alpha|beta)\d*)?)|[-_.+@ ]+(\d+(?:[._-]\d+)+(?:-[a-z]+)?)|[.@](\d+))$`)
	camelVersion  = regexp.MustCompile(`^(.+[a-z])V(\d+(?:_\d+)*)$`)
	schemaSuffix  = regexp.MustCompile(`(?i)[-_. ]schema$`)
)

// cutVersion splits "OrderPlacedV2", "order.placed.v2" or "2.1.0" into a name and a version.
func cutVersion(text string) (name, version string) {
	if !strings.ContainsAny(text, "0123456789") {
		return text, ""
	}
	if match := wholeVersion.FindStringSubmatch(text); match != nil {
		return "", dotted(match[1])
	}
	for _, pattern := range []*regexp.Regexp{versionSuffix, camelVersion} {
		if match := pattern.FindStringSubmatch(text); match != nil {
			return match[1], dotted(strings.Join(match[2:], ""))
		}
	}
	return text, ""
}

// dotted respells 1_0_2 and 1-0-2, which stand for 1.0.2 where dots cannot be
// used. A date stays as it is.
func dotted(version string) string {
	if strings.Trim(version, "0123456789_-") != "" || strings.IndexAny(version, "_-") == len("2027") {
		return version
	}
	return strings.NewReplacer("_", ".", "-", ".").Replace(version)
}

// generic reports whether a name says only that it is that of an event or a schema.
func generic(name string) bool {
	return !slices.ContainsFunc(catalog.LowerWords(name), func(word string) bool {
		return !oneOf(word, "cloud", "cloudevent", "event", "envelope", "value", "message", "payload", "record", "data", "body",
			"schema", "json", "root", "the", "index", "main", "latest", "current", "generated", "for")
	})
}

// eventLike reports whether a name reads as something that has happened.
func eventLike(name string) bool {
	words := catalog.LowerWords(name)
	if len(words) < 2 || generic(name) || typeLike(name) || partLike(name) {
		return false
	}
	return oneOf(words[len(words)-1], "event", "notification", "command") || slices.ContainsFunc(words[1:], pastTense)
}

// typeLike reports whether a name reads as a part of a message, or as no message at all.
func typeLike(name string) bool {
	words := catalog.LowerWords(name)
	// In BaseRateChangedEvent, the verb counts for more than the first word.
	if len(words) > 2 && words[len(words)-1] == "event" && pastTense(words[len(words)-2]) {
		return false
	}
	if len(words) == 0 || pastTense(words[len(words)-1]) {
		return false
	}
	return oneOf(words[0], "base", "abstract", "common", "shared") || oneOf(words[len(words)-1],
		"base", "common", "defs", "definitions", "type", "types", "enum", "key", "metadata", "header", "headers", "reason",
		"config", "configuration", "settings", "options", "values", "manifest", "context", "entity")
}

// partLike reports whether a name is that of an event's content, as "OrderPlacedData" is.
func partLike(name string) bool {
	words := catalog.LowerWords(name)
	return len(words) > 1 && oneOf(words[len(words)-1], "data", "payload", "detail", "details", "info", "status", "by", "at")
}

func pastTense(word string) bool {
	if strings.HasSuffix(word, "ed") {
		return len(word) > len("bed") && !oneOf(word, "feed", "need", "seed", "speed", "breed", "based", "embedded", "nested", "detailed")
	}
	return oneOf(word, "sent", "paid", "sold", "built", "made", "done", "lost", "won", "held", "left", "shut", "found", "bought",
		"written", "taken", "given", "chosen", "frozen", "begun", "broken", "seen", "shown", "withdrawn", "spent", "met")
}

// plainVerb reports whether a word says what is done and not to what, as files such as carts/create.json do.
func plainVerb(word string) bool {
	return oneOf(word, "create", "update", "delete", "add", "remove", "change", "edit", "cancel", "start", "finish", "complete", "fail",
		"activate", "deactivate", "enable", "disable", "expire", "pause", "resume", "approve", "reject", "open", "close", "reopen")
}

// container reports whether a folder's name says only what kind of file it holds.
func container(folder string) bool {
	return !slices.ContainsFunc(catalog.LowerWords(folder), func(word string) bool {
		return !eventFolder(word) && !oneOf(word, "schema", "schemas", "json", "jsonschema", "yaml", "avro", "avsc", "proto", "protos",
			"protobuf", "src", "main", "resources", "test", "tests", "api", "docs", "spec", "specs", "contracts", "payload", "payloads",
			"versions", "versioned", "registry", "subjects")
	})
}

func eventFolder(folder string) bool {
	return oneOf(strings.ToLower(folder), "event", "events", "commands", "messages", "topics", "webhooks", "notifications")
}

func sharedFolder(folder string) bool {
	return oneOf(strings.ToLower(strings.Trim(folder, "_$.")), "common", "commons", "shared", "defs", "definitions", "type", "types",
		"components", "base", "enums", "fragment", "fragments", "partials", "include", "includes", "config")
}

func foreignFolder(folder string) bool {
	return oneOf(catalog.Slug(folder), "third-party", "thirdparty", "3rdparty", "vendor", "node-modules")
}
