package redact

import (
	"regexp"
	"strings"
)

var (
	fenceLine = regexp.MustCompile("^[\\s>]*(?:(?:[-*+]|\\d+[.)]) +)?(`{3,}|~{3,})\\s*([\\w+#-]*)[^`]*$")
	// settingsLanguage matches the languages of blocks in which a bare word is a value, and not the name of one.
	settingsLanguage = regexp.MustCompile(`(?i)^(|ya?ml|text|txt|plain(text)?|properties|ini|conf|hocon|env|sh|bash|shell|console|http)$`)
	// settingValue matches a value in quotes, or a bare one up to a comment or the end of the line.
	settingValue = regexp.MustCompile(`^["']?:[ \t]*(?:"((?:[^"\\]|\\.)*)"|'((?:[^']|'')*)')|^["']?:[ \t]+([^\s"'#].*?)(?:\s+(?:#|//).*)?\s*$`)
	// accessToken matches the names of tokens that give access. Payloads have many other tokens.
	accessToken = regexp.MustCompile(`(access|auth|api|bearer|refresh|session|security|sas|bot)token$`)
	// notAValue matches a type, a word that stands in for a value, the name of a variable, and the marks of YAML and of templates.
	notAValue = regexp.MustCompile(`^((?i:str(ing)?|text|bytes|bool(ean)?|u?int(eger|\d+)?|number|object|any|uuid|base64|varchar|secretstr|null|nil|none|true|false|yes|no|` +
		`required|optional|redacted|masked|change[-_]?(me|it)|example|placeholder|todo|tbd)($|[\s,;!?|(\[])|[A-Z]+(_[A-Z0-9]+)+$|[{\[(<~]|[|>][-+\d]*$|[*&!][a-zA-Z_!-]+($|\s)|\$[{(]|\$[a-zA-Z_]+$|[-•*.…]+$)`)
	// description matches words that say what belongs in a place.
	description = regexp.MustCompile(`(?i)\b(the|your|an?|password|secret|key|token)\b.* | .*\b(password|secret|key|token|here)\b|^(your|my)[-_].*(password|secret|key|token|here)$`)
)

// InCodeBlocks returns the edits that hide settings such as "password: k7Qz" in the code
// blocks of Markdown. Find includes them, but only if it is given more than one line.
func InCodeBlocks(text string) []Edit {
	if !strings.Contains(text, "\n") || !strings.Contains(text, "```") && !strings.Contains(text, "~~~") && !strings.Contains(text, "\n\n    ") && !strings.Contains(text, "\n\n\t") {
		return nil
	}
	var edits []Edit
	var block codeBlock
	offset := 0
	for line := range strings.Lines(text) {
		if content := strings.TrimRight(line, "\r\n"); block.holds(content) {
			for _, edit := range findSettings(content, block.language) {
				edits = append(edits, Edit{offset + edit.Start, offset + edit.End, edit.With})
			}
		}
		offset += len(line)
	}
	return edits
}

// codeBlock follows the lines of Markdown in and out of its code blocks.
type codeBlock struct {
	// fence is "" outside a fenced block.
	fence, language string
	// indented reports that an indented line would be code, and inText that the last line with words was not indented.
	indented, inText bool
}

// holds takes the next line, and reports whether it is code.
func (b *codeBlock) holds(line string) bool {
	if strings.Contains(line, "```") || strings.Contains(line, "~~~") {
		if match := fenceLine.FindStringSubmatch(line); match != nil && b.fence == "" {
			*b = codeBlock{fence: match[1], language: match[2]}
			return false
		} else if match != nil && match[2] == "" && strings.HasPrefix(match[1], b.fence) {
			*b = codeBlock{inText: true}
			return false
		}
	}
	switch {
	case b.fence != "":
		return true
	case strings.TrimSpace(line) == "":
		b.indented = b.indented || b.inText
	case strings.HasPrefix(line, "    ") || line[0] == '\t':
		b.inText = false
		return b.indented
	default:
		b.indented, b.inText = false, line[0] != ' '
	}
	return false
}

// findSettings finds the secret values among each "name: value" in a line of code.
func findSettings(line, language string) []Edit {
	var edits []Edit
	for colon := 0; colon < len(line); colon++ {
		if line[colon] != ':' {
			continue
		}
		end := len(strings.TrimRight(line[max(0, colon-1):colon], `"'`)) + max(0, colon-1)
		start := end
		for start > 0 && end-start < maxNameLength && isNameByte(line[start-1]) {
			start--
		}
		name := foldName(line[start:end])
		if !IsSecretName(name) {
			continue
		}
		if from, to := secretSetting(line, name, start, end, language); from < to {
			edits, colon = append(edits, Edit{from, to, Hidden}), to
		}
	}
	return edits
}

// secretSetting returns where the value lies that follows a name, or an empty range if it is no secret.
func secretSetting(line, name string, start, end int, language string) (from, to int) {
	match := settingValue.FindStringSubmatchIndex(line[end:min(len(line), end+maxSettingLength)])
	if match == nil {
		return 0, 0
	}
	from, to = end+max(match[2], match[4], match[6]), end+max(match[3], match[5], match[7])
	if isBare := match[6] >= 0; isBare {
		before := strings.TrimRight(line[:start], ` "'`)
		inBraces := strings.HasSuffix(before, "{") || strings.HasSuffix(before, ",")
		if length := strings.IndexAny(line[from:to], ",}"); inBraces && length >= 0 {
			to = from + len(strings.TrimRight(line[from:from+length], " "))
		} else if !inBraces && strings.Trim(before, " \t>#-") != "" {
			// The name ends a sentence, such as a prompt or a comment.
			return 0, 0
		}
		value := line[from:to]
		if codeExpression.MatchString(value) || strings.HasSuffix(value, ",") || strings.HasSuffix(value, ";") || !settingsLanguage.MatchString(language) {
			return 0, 0
		}
	}
	if !isSecretSetting(name, line[from:to]) {
		return 0, 0
	}
	return from, to
}

// maxSettingLength bounds the value of a setting, which may be a long token.
const maxSettingLength = 4096

func isSecretSetting(name, value string) bool {
	switch {
	case !IsSecret(value, Prose) || notAValue.MatchString(value) || description.MatchString(value):
		return false
	case passwordName.MatchString(name), strings.HasSuffix(name, "clientsecret"):
		return true
	case strings.HasSuffix(name, "token") && !accessToken.MatchString(name):
		return name == "token" && len(value) >= minTokenLength && looksGenerated(value)
	}
	// Other names often hold the name of a secret that is kept elsewhere.
	return looksGenerated(value) && !strings.Contains(value, " ")
}
