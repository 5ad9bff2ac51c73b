package change

import (
	"slices"
	"strings"
)

// isExtensionKey reports whether a key belongs to some other tool.
func isExtensionKey(key string) bool { return strings.HasPrefix(key, "x-") }

// proseKeys hold words and links for people.
var proseKeys = []string{"$comment", "description", "doc", "documentation", "summary", "title"}

func isProseKey(key string) bool { return slices.Contains(proseKeys, key) }

// exampleKeys hold values that bind nobody, whatever keys those have.
var exampleKeys = []string{"example", "examples"}

// decorationKeys hold what describes a contract and its owner, and no message.
var decorationKeys = []string{"bindingVersion", "contact", "externalDocs", "license", "tags", "termsOfService"}

// otherAPIKeys hold what a document says of an HTTP API around its events.
var otherAPIKeys = []string{"paths", "responses", "callbacks"}

// machineKeys hold what a client acts on, in any of the formats of contracts.
var machineKeys = []string{
	"address", "bindings", "channelBindings", "contentType", "correlationId", "correlationIds", "defaultContentType", "defaultValue",
	"headers", "key", "messageBindings", "operationBindings", "parameters", "pathname", "payload", "precision", "replyAddresses",
	"requestBody", "scale", "schema", "security", "securitySchemes", "serverBindings",
}

// serializationKeys say how an HTTP header's value is written, which its schema does not.
var serializationKeys = []string{"explode", "style"}
