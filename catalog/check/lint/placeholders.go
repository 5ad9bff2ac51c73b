package lint

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"eventbook/catalog"
)

// placeholder matches a text that only marks a gap: one that opens with a word
// such as TODO, stands in angle brackets, or has no letters or digits. In other cases than capitals the
// word must stand alone or before a colon, since "Todo items are..." is a sentence.
var placeholder = regexp.MustCompile(`^(?:<[^<>]*>$|(?i:lorem ipsum)|[^\pL\pN]*(?:$|(?:TODO|TBD|TBC|FIXME)\b|(?i:todo|tbd|tbc|fixme|x{3,}|to be (?:defined|done|determined))(?::|[^\pL\pN]*$)))`)

// saysNothing reports whether a text is empty or a placeholder.
func saysNothing(text string) bool {
	// Nearly every text is ruled out by its first letter.
	if first, _ := utf8.DecodeRuneInString(text); unicode.IsLetter(first) && !strings.ContainsRune("fltx", unicode.ToLower(first)) {
		return false
	}
	return placeholder.MatchString(text)
}

// withoutPlaceholders returns a contract as the rules see it, in which a key that
// holds a placeholder is not stated, and the statements that it has dropped.
func withoutPlaceholders(contract catalog.Contract) (_ catalog.Contract, dropped []catalog.Statement) {
	for _, key := range catalog.ContractKeys.Leaves {
		// A version is left to its own rule, since it takes part in the event's identity.
		if text, ok := key.Field(&contract).(**catalog.Text); ok && *text != nil && key.Kind != catalog.VersionValue && saysNothing((*text).Value) {
			dropped = append(dropped, catalog.Statement{Key: key.Path, At: (*text).At})
			*text = nil
		}
	}
	if owner := contract.Owner; owner != nil && owner.Value.Team+owner.Value.Name != "" && saysNothing(owner.Value.Team+owner.Value.Name) {
		dropped = append(dropped, catalog.Statement{Key: "owner", At: owner.At})
		contract.Owner = nil
	}
	return contract, dropped
}

// reportedPlaceholder reports the placeholder under a key, and whether there is one.
func (r *eventCheck) reportedPlaceholder(key string) bool {
	for _, statement := range r.placeholders {
		if statement.Key == key || strings.HasPrefix(statement.Key, key+".") {
			r.report(statement.At, "%s has only a placeholder for %s.", r.label(), statement.Key).
				withCause(statement.Key).withFix("Replace the placeholder with what holds for the event.")
			return true
		}
	}
	return false
}

// withReasons leaves out the waivers whose reason is a placeholder.
func withReasons(waivers []catalog.Waiver) []catalog.Waiver {
	unreasoned := func(w catalog.Waiver) bool { return saysNothing(w.Reason) }
	if !slices.ContainsFunc(waivers, unreasoned) {
		return waivers
	}
	return slices.DeleteFunc(slices.Clone(waivers), unreasoned)
}

// sectionSaysNothing reports whether all that stands between a heading and the next one is a placeholder.
func sectionSaysNothing(manual *catalog.Manual, heading int) bool {
	end := len(manual.Body)
	if heading+1 < len(manual.Headings) {
		end = manual.Headings[heading+1].Offset
	}
	_, body, _ := strings.Cut(manual.Body[manual.Headings[heading].Offset:end], "\n")
	body = strings.TrimSpace(body)
	return body != "" && !strings.Contains(body, "\n\n") && saysNothing(body)
}
