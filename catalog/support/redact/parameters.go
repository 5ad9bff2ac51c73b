package redact

import (
	"regexp"
	"slices"
	"strings"
)

// maxNameLength bounds how far before an = a parameter's name is looked for.
const maxNameLength = 64

// These are in lower case and without separators.
var (
	secretEndings = []string{
		"password", "passwd", "passphrase", "pwd", "secret", "credential", "credentials", "authuserinfo",
		"accesssignature", "amzsignature", "googsignature",
	}
	// secretKeyKinds stand before "key" or "keys" in the name of a credential.
	secretKeyKinds = []string{"api", "access", "account", "secret", "private", "subscription", "sas"}
	// harmlessTokenKinds stand before "token" where that marks a position or a request, and gives no access.
	harmlessTokenKinds = []string{"page", "next", "continuation", "resume", "sync", "cancellation", "idempotency", "correlation", "partition"}
	// secretInQuery matches names that mean a credential only in a URL.
	secretInQuery = regexp.MustCompile(`^(sig|signature|auth|authorization|pass|jwt)$`)
	// secretIfLong matches names that more often mean something else.
	secretIfLong = regexp.MustCompile(`^(key|code)$`)
)

// IsSecretName reports whether a key, such as saslPassword or API_KEY, names a credential.
func IsSecretName(name string) bool {
	name = foldName(name)
	if kind, isKey := strings.CutSuffix(strings.TrimSuffix(name, "s"), "key"); isKey {
		return endsInOneOf(kind, secretKeyKinds)
	}
	if kind, isToken := strings.CutSuffix(name, "token"); isToken {
		return !endsInOneOf(kind, harmlessTokenKinds)
	}
	return endsInOneOf(name, secretEndings)
}

func endsInOneOf(name string, endings []string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) })
}

// IsAuthorization reports whether an HTTP header carries a credential, as "Authorization: Bearer x7Kq" does.
func IsAuthorization(name, value string) bool {
	words := strings.Fields(value)
	return strings.HasSuffix(foldName(name), "authorization") && len(words) == 2 && IsSecret(words[1], Prose)
}

var withoutSeparators = strings.NewReplacer("_", "", "-", "", ".", "")

func foldName(name string) string { return withoutSeparators.Replace(strings.ToLower(name)) }

// findParameters finds the secret values among each name=value in a text: in
// a query, a connection string, a JAAS line or a properties file.
func findParameters(text string, mode Mode) []Edit {
	var edits []Edit
	for done := 0; ; {
		equals := strings.IndexByte(text[done:], '=')
		if equals < 0 {
			return edits
		}
		equals += done
		done = equals + 1
		p := parameterAt(text, equals)
		if !p.mayBeSecret() || p.spaced && strings.HasPrefix(text[done:], "=") {
			continue
		}
		start := equals + 1
		if edit, found := p.connectionPassword(text, start); found {
			edits, done = append(edits, edit), edit.End
			continue
		}
		if p.spaced {
			start = len(text) - len(strings.TrimLeft(text[start:], " "))
		}
		start, end := p.valueRange(text, start)
		if p.isSecret(text[start:end], mode) {
			edits = append(edits, Edit{start, end, Hidden})
		}
		done = max(done, end)
	}
}

// parameter is the name before an =.
type parameter struct {
	name string
	// inQuery reports that the name follows a ? or an &.
	inQuery bool
	// spaced reports that a space stands before the =, as in an INI file and in code.
	spaced bool
	// afterSemicolon reports that the name follows another setting of a connection string.
	afterSemicolon bool
}

func parameterAt(text string, equals int) parameter {
	end := len(strings.TrimRight(text[:equals], " "))
	start := end
	for start > 0 && end-start < maxNameLength && isNameByte(text[start-1]) {
		start--
	}
	before := text[:start]
	inQuery := strings.HasSuffix(before, "?") || strings.HasSuffix(before, "&") || strings.HasSuffix(before, "&amp;")
	return parameter{foldName(text[start:end]), inQuery, end < equals, strings.HasSuffix(strings.TrimSuffix(before, " "), ";")}
}

func isNameByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c == '-' || c == '.'
}

func (p parameter) mayBeSecret() bool {
	return IsSecretName(p.name) || p.inQuery && (secretInQuery.MatchString(p.name) || secretIfLong.MatchString(p.name))
}

// valueRange returns where the value that follows an = lies, without any quotes around it.
func (p parameter) valueRange(text string, start int) (int, int) {
	valueEnd := optionValueEnd
	if p.inQuery {
		valueEnd = queryValueEnd
	} else if start < len(text) && (text[start] == '"' || text[start] == '\'') {
		// A quote that is not closed on its line ends the text around the parameter.
		length := strings.IndexAny(text[start+1:], text[start:start+1]+"\n")
		if length < 0 || text[start+1+length] == '\n' || strings.IndexAny(text[start+1:start+2], ",}] ") == 0 {
			return start, start
		}
		return start + 1, start + 1 + length
	}
	value := text[start:]
	if template := spacedTemplate.FindString(value); template != "" {
		return start, start + len(template)
	}
	if end := valueEnd.FindStringIndex(value); end != nil {
		value = value[:end[0]]
	}
	return start, start + len(withoutTrailingPunctuation(value))
}

// valueEndPattern matches what follows a value: a space or a quote, the next URL of
// a list, the next option, or the end of an image within a Markdown link.
const valueEndPattern = `[\s"';\\\x60]|,[a-z][a-z0-9+-]*://|,[A-Za-z]{3,}=[^=]|\)\]\(`

var (
	spacedTemplate = regexp.MustCompile(`^\$?\{\{ [^{}\n]{1,100}\}\}`)
	optionValueEnd = regexp.MustCompile(valueEndPattern)
	queryValueEnd  = regexp.MustCompile(valueEndPattern + `|[&#]`)
)

// withoutTrailingPunctuation drops what ends a sentence, a Markdown link or a YAML list, and is not opened in the value.
func withoutTrailingPunctuation(value string) string {
	trailing := []byte(".,")
	for _, pair := range []string{"()", "[]", "{}", "<>"} {
		if !strings.Contains(value, pair[:1]) {
			trailing = append(trailing, pair[1])
		}
	}
	return strings.TrimRight(value, string(trailing))
}

// codeExpression matches the start of a call or a lookup, as in password=os.environ["PASSWORD"], and of a template.
var codeExpression = regexp.MustCompile(`^([A-Za-z_]+(\.[A-Za-z_]+)*[(\[]|[a-z]+(\.[A-Za-z_]+)+$|\$?\{\{|\$\(|=|<[a-z]+$)`)

func (p parameter) isSecret(value string, mode Mode) bool {
	if secretIfLong.MatchString(p.name) && mode == Prose && len(value) < minTokenLength {
		return false
	}
	if strings.HasPrefix(value, "[") || strings.HasPrefix(value, "(") || strings.HasPrefix(value, ".*") || strings.HasPrefix(value, ".+") {
		// This is a regular expression for such a URL.
		return false
	}
	if mode == Prose && (!p.inQuery && codeExpression.MatchString(value) || p.spaced && !looksGenerated(value)) {
		return false
	}
	return IsSecret(value, mode)
}
