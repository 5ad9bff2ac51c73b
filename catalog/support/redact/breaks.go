package redact

import (
	"regexp"
	"strings"
)

// maxLoginLength bounds how far from its start a URL's @ is looked for.
const maxLoginLength = 256

var (
	loginStart = regexp.MustCompile(`^[\pL\pN_.~%$@+={}<>!-]*:`)
	// portOrVariable matches what may follow the colon after a host.
	portOrVariable = regexp.MustCompile(`^(\s|\d{2,5}([^\w@"]|"[^\w@]|$)|[{<\[*…]|\$[{(A-Z]|%[sdA-Z]|(?i:([a-z]+[_-])*port|x+|n+)\b|[a-z]+Port\b)`)
	// connectionScheme matches the schemes in which a colon after the slashes starts either a port or a password.
	connectionScheme = regexp.MustCompile(`(?i)^(amqp|mqtt|kafka|nats|redis|stomp|pulsar|http|ws|tcp|ssl|tls|s?ftp|smtp|ldap|postgres|mysql|mariadb|mongodb|sqlserver)`)
	nextURL          = regexp.MustCompile(`[\s,;(<]([A-Za-z][A-Za-z0-9+-]*)://`)
	// notAMailbox matches a host that has a port or a path.
	notAMailbox = regexp.MustCompile(`^[\w.{}-]+(:\d{2,5}\b|/)`)
	// plainlyAHost tells a host from what follows an @ within a password.
	plainlyAHost = regexp.MustCompile(`^[\w-]+(\.[\w-]{2,}|:\d{2,5}\b)`)

	withoutBreaks = strings.NewReplacer(" ", "_", "\t", "_", `"`, "_", "`", "_", "://", "___")
)

// joinPasswords returns a text of the same length in which each URL is one word,
// also if its password holds a space, a quote or the :// of another URL.
func joinPasswords(text string, mode Mode) string {
	var edits []Edit
	done, quote := 0, byte('\n')
	join := func(scheme string) {
		rest := untilQuote(text[done:min(len(text), done+maxLoginLength)], quote)
		if from, to := passwordRange(rest, scheme, mode); from < to {
			edits = append(edits, Edit{done + from, done + to, withoutBreaks.Replace(rest[from:to])})
			done += to
		}
	}
	if mode == Strict {
		join("")
	}
	for {
		length := strings.Index(text[done:], "://")
		if length < 0 {
			return Apply(text, edits)
		}
		slashes := done + length
		scheme := schemeSuffix.FindString(text[max(done, slashes-maxNameLength):slashes])
		if i := strings.LastIndexAny(text[done:slashes], "\n\"'`"); i >= 0 {
			quote = text[done+i]
		}
		done = slashes + len("://")
		if scheme != "" {
			join(scheme)
		}
	}
}

// passwordRange returns where the password lies in what follows a URL's ://, or an empty range.
func passwordRange(rest, scheme string, mode Mode) (from, to int) {
	if !strings.Contains(rest, "@") {
		return 0, 0
	}
	user := loginStart.FindString(rest)
	if rest = rest[len(user):]; user == "" || scheme == "" && (strings.Contains(user+rest, "://") || strings.HasPrefix(rest, `\`)) {
		return 0, 0
	}
	for _, next := range nextURL.FindAllStringSubmatchIndex(rest, -1) {
		if connectionScheme.MatchString(rest[next[2]:next[3]]) {
			rest = rest[:next[0]]
			break
		}
	}
	password, host, found := strings.Cut(rest, "@")
	if !found || portOrVariable.MatchString(rest) {
		return 0, 0
	}
	for !plainlyAHost.MatchString(host) {
		more, later, found := strings.Cut(host, "@")
		if !found || strings.ContainsAny(more, wordBreaks) && !hostPortPrefix.MatchString(later) {
			break
		}
		password, host = password+"@"+more, later
	}
	// In a sentence, the @ after docker://alpine:latest is that of a mailbox.
	isLogin := notAMailbox.MatchString(host) || hostPrefix.MatchString(host) && (mode == Strict || connectionScheme.MatchString(scheme))
	if !isLogin {
		return 0, 0
	}
	return len(user), len(user) + len(password)
}

// untilQuote returns a text up to the end of its line, or to a quote that is not escaped.
func untilQuote(text string, quote byte) string {
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' || text[i] == quote && (i == 0 || text[i-1] != '\\') {
			return text[:i]
		}
	}
	return text
}
