package redact

import (
	"regexp"
	"strings"
)

const (
	// wordBreaks end a URL wherever it stands.
	wordBreaks = " \t\r\n\"`"
	// minTokenLength is the length from which a value is taken for a token although nothing names it so.
	minTokenLength = 20
)

var (
	schemeSuffix = regexp.MustCompile(`[A-Za-z][A-Za-z0-9+-]*$`)
	userPattern  = regexp.MustCompile(`^[\pL\pN_.~%$@+={}<>!-]*$`)
	// portPrefix matches what follows the colon in host:8080/path, where a password would otherwise be.
	portPrefix = regexp.MustCompile(`^(\d{1,5}|\$?\{[^{}]*\})[/?#,;]`)
	// listItem matches one address of a list, with credentials or without, and the separator after it.
	listItem = regexp.MustCompile(`^(?:[^,;]*@(?:[\w-]+(?:\.[\w-]+)+(?::\d+)?|[\w-]+:\d+)(?:/[^@,;]*)?|[\w.-]+:\d+)[,;]`)

	hostPrefix     = regexp.MustCompile(`^([A-Za-z{$\[]|\d+\.\d+\.\d+\.\d+)`)
	hostPortPrefix = regexp.MustCompile(`^[\w.-]+:\d{2,5}\b`)
	// notAUser matches the schemes without slashes whose addresses hold an @.
	notAUser = regexp.MustCompile(`(?i)^(mailto|sips?|xmpp|acct|urn|npm|pkg)$`)
)

// findUserInfo finds each user:password@ in a text.
func findUserInfo(text string, mode Mode) []Edit {
	if !strings.Contains(text, "@") {
		return nil
	}
	text = joinPasswords(text, mode)
	var edits []Edit
	for done := 0; ; {
		at := strings.IndexByte(text[done:], '@')
		if at < 0 {
			return edits
		}
		start := done + strings.LastIndexAny(text[done:done+at], wordBreaks) + 1
		end := len(text)
		if length := strings.IndexAny(text[start:], wordBreaks); length >= 0 {
			end = start + length
		}
		for _, address := range splitAddresses(text[start:end], start) {
			if length := address.userInfoLength(mode); length > 0 {
				edits = append(edits, Edit{Start: address.offset, End: address.offset + length})
			}
		}
		done = end
	}
}

// address is a URL after its ://, or a host that is written without a scheme.
type address struct {
	scheme, text string
	offset       int
}

// splitAddresses splits a word, which may be a list of URLs or of hosts, and starts at an offset.
func splitAddresses(word string, offset int) []address {
	var addresses []address
	trimmed := strings.TrimLeft(word, "'[(#")
	word, offset = trimmed, offset+len(word)-len(trimmed)
	for scheme, more := "", true; more; {
		var text, nextScheme string
		text, word, more = strings.Cut(word, "://")
		nextOffset := offset + len(text) + len("://")
		if more {
			nextScheme = schemeSuffix.FindString(text)
			text = strings.TrimSuffix(text, nextScheme)
		}
		for text != "" {
			item := listItem.FindString(text)
			if item == "" {
				item = text
			}
			addresses = append(addresses, address{scheme, item, offset})
			text, offset = text[len(item):], offset+len(item)
		}
		scheme, offset = strings.ToLower(nextScheme), nextOffset
	}
	return addresses
}

// userInfoLength returns the length of the credentials at the start of the
// address, with their @, or 0 if it has none.
func (a address) userInfoLength(mode Mode) int {
	// People do not percent-encode passwords, so one may hold any character and the last @ ends it.
	at := strings.LastIndexByte(a.text, '@')
	if at <= 0 {
		return 0
	}
	user, password, hasPassword := strings.Cut(a.text[:at], ":")
	if !hasPassword || !userPattern.MatchString(user) {
		return a.loneUserLength(mode)
	}
	if !IsSecret(password, mode) || a.isHostAndPort(user, password) {
		return 0
	}
	if a.scheme == "" && !isBareLogin(user, password, a.text[at+1:], mode) {
		return 0
	}
	return at + 1
}

// loneUserLength is userInfoLength for token@host, as git hosts and NATS write it.
func (a address) loneUserLength(mode Mode) int {
	user, _, found := strings.Cut(a.text, "@")
	// In Azure's storage URLs, what stands before the @ is a container.
	isContainer := strings.HasPrefix(a.scheme, "abfs") || strings.HasPrefix(a.scheme, "wasb")
	if !found || a.scheme == "" || isContainer || !userPattern.MatchString(user) || !IsSecret(user, mode) {
		return 0
	}
	if mode == Prose && len(user) < minTokenLength {
		return 0
	}
	return len(user) + 1
}

// isHostAndPort tells wss://example.com:9443/ticker@1s from amqp://app:12/34@example.com.
func (a address) isHostAndPort(beforeColon, afterColon string) bool {
	if !portPrefix.MatchString(afterColon) || strings.Contains(beforeColon, "@") {
		return false
	}
	isWeb := strings.HasPrefix(a.scheme, "http") || strings.HasPrefix(a.scheme, "ws")
	return isWeb || beforeColon == "localhost" || strings.ContainsAny(beforeColon, ".{")
}

// isBareLogin judges a:b@c without a scheme, which may also be a channel's address or an event's version.
func isBareLogin(user, password, host string, mode Mode) bool {
	// With a backslash after the colon, this is a scheme with escaped slashes. Find reads it again without them.
	if notAUser.MatchString(user) || strings.HasPrefix(password, `\`) {
		return false
	}
	return hostPortPrefix.MatchString(host) || mode == Strict && hostPrefix.MatchString(host)
}
