package load

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format"
	"eventbook/catalog/format/asyncapi"
)

// withoutSecrets returns a file's content with the credentials of a
// configuration left out, so that no reference, finding or download shows them.
func withoutSecrets(name string, content []byte) []byte {
	if !slices.Contains(catalog.ConfigFiles(), strings.ToLower(path.Base(name))) {
		return content
	}
	return redacted(name, content, func(text []byte) []byte { return []byte(catalog.WithoutCredentials(string(text))) })
}

// forDownload leaves out servers' passwords too. A load need not look for
// those, since the reader of a server drops them.
func forDownload(name string, content []byte) []byte {
	if content = withoutSecrets(name, content); format.IsData(name) {
		return redacted(name, content, asyncapi.WithoutPasswords)
	}
	return content
}

// redacted returns what redact makes of a file's text. A file with nothing to
// hide stays byte for byte as it is.
func redacted(name string, content []byte, redact func([]byte) []byte) []byte {
	text, _ := document.Decode(name, content)
	if safe := redact(text); !bytes.Equal(safe, text) {
		return safe
	}
	return content
}
