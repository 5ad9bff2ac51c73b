package words

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"eventbook/catalog/support/textutil"
)

// Key returns a name as one folded word, which is the same however the name is
// spelled: "orderId", "order_id" and "Order ID" all give "orderid". A name
// without letters or digits is its own key.
func Key(name string) string {
	folded := name
	// Search also ignores accents and width, which most names do not have.
	if utf8.RuneCountInString(name) != len(name) {
		folded = Fold(name)
	}
	return cmp.Or(textutil.Fold(folded), name)
}

// TrimSalesforceSuffix returns a name without a Salesforce suffix, such as the "__c" of a
// custom field or the "__e" of an event, which people leave out.
func TrimSalesforceSuffix(name string) string {
	if i := strings.LastIndex(name, "__"); i > 0 && i == len(name)-len("__c") {
		return name[:i]
	}
	return name
}

// appendJoined adds the joined forms of a run: the whole, the whole without a
// Salesforce suffix, and each identifier in a dotted name or a path.
func appendJoined(tokens []Token, run string) []Token {
	parts := tokens
	join := func(from, to int) {
		if to-from < 2 || parts[to-1].End-parts[from].Start > maxTerm {
			return
		}
		var term strings.Builder
		for _, part := range parts[from:to] {
			term.WriteString(part.Term)
		}
		tokens = append(tokens, Token{term.String(), parts[from].Start, parts[to-1].End, true})
	}
	from := 0
	for i := 1; i < len(parts); i++ {
		if gap := run[min(parts[i-1].End, parts[i].Start):parts[i].Start]; strings.ContainsAny(gap, "./:") {
			join(from, i)
			from = i
		}
	}
	if from > 0 {
		join(from, len(parts))
	}
	if TrimSalesforceSuffix(run) != run {
		join(from, len(parts)-1)
	}
	join(0, len(parts))
	return tokens
}
