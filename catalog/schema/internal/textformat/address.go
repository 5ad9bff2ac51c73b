package textformat

import (
	"net/netip"
	"regexp"
	"strings"
)

// IsIPv4 reports whether a text is an address in dotted decimal notation.
func IsIPv4(text string) bool {
	address, err := netip.ParseAddr(text)
	return err == nil && address.Is4()
}

// IsIPv6 reports whether a text is an IPv6 address without a zone.
func IsIPv6(text string) bool {
	address, err := netip.ParseAddr(text)
	return err == nil && address.Is6() && address.Zone() == ""
}

// IsHostname reports whether a text is a host name by RFC 1123. It may end in a dot.
func IsHostname(text string) bool {
	const maxLength, maxLabelLength = 253, 63
	text = strings.TrimSuffix(text, ".")
	for label := range strings.SplitSeq(text, ".") {
		if !isWordWith(label, "-") || len(label) > maxLabelLength || label[0] == '-' || label[len(label)-1] == '-' {
			return false
		}
	}
	return len(text) <= maxLength
}

// isWordWith reports whether a text is one or more ASCII letters, digits or given signs.
func isWordWith(text, signs string) bool {
	for _, c := range []byte(text) {
		isAlphanumeric := '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
		if !isAlphanumeric && strings.IndexByte(signs, c) < 0 {
			return false
		}
	}
	return text != ""
}

var quotedName = regexp.MustCompile(`^"(?:[ !#-\[\]-~]|\\[ -~])*"$`)

// isMailboxName reports whether a text is words joined by dots, or a quoted string.
func isMailboxName(text string) bool {
	for word := range strings.SplitSeq(text, ".") {
		if !isWordWith(word, "_!#$%&'*+/=?^{|}~`-") {
			return quotedName.MatchString(text)
		}
	}
	return true
}

// IsEmail reports whether a text is a mailbox by RFC 5321.
func IsEmail(text string) bool {
	at := strings.LastIndexByte(text, '@')
	if at < 0 || !isMailboxName(text[:at]) {
		return false
	}
	domain := text[at+1:]
	if !strings.HasPrefix(domain, "[") || !strings.HasSuffix(domain, "]") {
		return IsHostname(domain)
	}
	const tag = "ipv6:"
	address := strings.ToLower(domain[1 : len(domain)-1])
	return IsIPv4(address) || strings.HasPrefix(address, tag) && IsIPv6(address[len(tag):])
}

// IsUUID reports whether a text is 32 hexadecimal digits in the five groups of RFC 9562.
func IsUUID(text string) bool {
	const layout = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"
	if len(text) != len(layout) {
		return false
	}
	for i, c := range []byte(text) {
		isDigit := '0' <= c && c <= '9' || 'a' <= c && c <= 'f' || 'A' <= c && c <= 'F'
		if layout[i] == 'x' && !isDigit || layout[i] == '-' && c != '-' {
			return false
		}
	}
	return true
}
