package bare

import (
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
)

// isGenericName reports whether a name consists only of words such as event, schema and payload.
func isGenericName(name string) bool {
	return !slices.ContainsFunc(catalog.LowerWords(name), func(word string) bool {
		return !isOneOf(word, "cloud", "cloudevent", "event", "envelope", "value", "message", "payload", "record", "data", "body",
			"schema", "json", "root", "the", "index", "main", "latest", "current", "generated", "for")
	})
}

// eventLike reports whether a name reads as something that has happened, as BaseEvent does not.
func eventLike(name string) bool {
	words := catalog.LowerWords(name)
	if len(words) < 2 || isGenericName(name) {
		return false
	}
	return words[0] != "base" && isOneOf(words[len(words)-1], "event", "notification", "command") || slices.ContainsFunc(words[1:], isPastTense)
}

// describesNoun reports whether a name's verb is only an adjective, as in UserVerifiedAddress but not in UserMovedToBerth.
func describesNoun(name string) bool {
	words := catalog.LowerWords(name)
	verb := slices.IndexFunc(words, isPastTense)
	if last := words[len(words)-1]; verb < 0 || isPastTense(last) || isGenericName(last) || isOneOf(last, "notification", "command") {
		return false
	}
	return !isOneOf(words[verb+1], "by", "to", "from", "in", "into", "on", "off", "out", "up", "down", "at", "for", "with")
}

// isKeyName reports whether a name is that of a topic's key, as OrderKey and AddOrderMessageKey are and RevokeKey is not.
func isKeyName(name string) bool {
	words := catalog.LowerWords(name)
	if len(words) == 0 || words[len(words)-1] != "key" {
		return false
	}
	isAction := isPlainVerb(words[0]) || isOneOf(words[0], "revoke", "rotate")
	return !isAction || isOneOf(words[len(words)-2], "message", "event", "command", "record")
}

// isCallName reports whether a name is that of a call's request or response, as OpenGateRequest is and gate/request is not.
func isCallName(name string) bool {
	words := catalog.LowerWords(path.Base(name))
	return len(words) > 1 && isOneOf(words[len(words)-1], "request", "response")
}

func isPastTense(word string) bool {
	if strings.HasSuffix(word, "ed") {
		return len(word) > len("bed") && !isOneOf(word, "feed", "need", "seed", "speed", "breed", "based", "embedded", "nested", "detailed")
	}
	return isOneOf(word, "sent", "paid", "sold", "built", "made", "done", "lost", "won", "held", "left", "shut", "found", "bought",
		"written", "taken", "given", "chosen", "frozen", "begun", "broken", "seen", "shown", "withdrawn", "spent", "met")
}

// isPlainVerb reports whether a word is a verb without an object, like the name of carts/create.json.
func isPlainVerb(word string) bool {
	return isOneOf(word, "create", "update", "delete", "add", "remove", "change", "edit", "cancel", "start", "finish", "complete", "fail",
		"activate", "deactivate", "enable", "disable", "expire", "pause", "resume", "approve", "reject", "open", "close", "reopen")
}

// isContainerFolder reports whether a folder's name says only what kind of file it holds.
func isContainerFolder(folder string) bool {
	return !slices.ContainsFunc(catalog.LowerWords(folder), func(word string) bool {
		return !isEventFolder(word) && !isOneOf(word, "schema", "schemas", "json", "jsonschema", "yaml", "avro", "avsc", "proto", "protos",
			"protobuf", "src", "main", "resources", "test", "tests", "api", "docs", "spec", "specs", "contracts", "payload", "payloads",
			"versions", "versioned", "registry", "subjects")
	})
}

func isEventFolder(folder string) bool {
	return isOneOf(strings.ToLower(folder), "event", "events", "commands", "messages", "topics", "webhooks", "notifications")
}

// isSharedFolder reports whether a folder's name says that the schemas in it are parts.
// Such a folder names no service, so a further word here would move links.
func isSharedFolder(folder string) bool {
	return isFragmentFolder(folder) || isOneOf(strings.ToLower(strings.Trim(folder, "_$.")),
		"common", "commons", "shared", "definitions", "type", "types", "components", "base", "config")
}

// isFragmentFolder reports whether a folder's name says so of its subfolders too, since no module is called that.
func isFragmentFolder(folder string) bool {
	return isOneOf(strings.ToLower(strings.Trim(folder, "_$.")), "defs", "enums", "fragment", "fragments", "partials", "include", "includes")
}

// isMixinFolder reports whether a folder holds parts, although its name still names a service in links.
func isMixinFolder(folder string) bool { return isOneOf(strings.ToLower(folder), "mixins", "facets") }

func isOneOf(word string, words ...string) bool { return slices.Contains(words, word) }

// speaksOfEvents reports whether a path or a name has a word such as events or kafka.
func speaksOfEvents(name string) bool {
	return slices.ContainsFunc(catalog.LowerWords(name), func(word string) bool {
		return isOneOf(word, "event", "events", "topics", "webhook", "webhooks", "kafka", "pubsub")
	})
}

// speaksOfMessages reports whether a path speaks of events, or has a word for what else travels as they do.
func speaksOfMessages(file string) bool {
	return speaksOfEvents(file) || slices.ContainsFunc(catalog.LowerWords(file), func(word string) bool {
		return isOneOf(word, "message", "messages", "command", "commands")
	})
}
