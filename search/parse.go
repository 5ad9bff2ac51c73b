package search

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"eventbook/search/words"
)

// parsedQuery is a query's text, split into words, phrases and filters.
type parsedQuery struct {
	// pieces are the parts of the text between spaces, filters among them.
	pieces []queryPart
	// text is what is left without the filters, and key is that as one word.
	text, key string
	words     []queryWord
	cut       bool
}

// queryPart is a word or identifier, a quoted phrase, or a filter.
type queryPart struct {
	// typed is the piece as it was written, and value is without name and quotes.
	typed, value string
	// filter is the name of a filter, or "".
	filter          string
	quoted, negated bool
}

// queryWord is one term of a query.
type queryWord struct {
	term string
	// piece is an index into parsedQuery.pieces.
	piece  int
	quoted bool
}

// quotes includes those that phones and word processors put in.
const quotes = `"“”„«»`

// hexNumber is a fingerprint as a program prints it.
var hexNumber = regexp.MustCompile(`^0[xX]([[:xdigit:]]{16,})$`)

func parse(text string) parsedQuery {
	var r parsedQuery
	text, r.cut = truncateQuery(text)
	var free []string
	var splitter words.Splitter
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		p := nextPiece(text)
		text = text[len(p.typed):]
		if p.filter == "" {
			p.value = hexNumber.ReplaceAllString(p.value, "$1")
			free = append(free, p.value)
			for _, token := range splitter.Append(nil, p.value) {
				if !token.Joined {
					r.words = append(r.words, queryWord{token.Term, len(r.pieces), p.quoted})
				}
			}
		}
		r.pieces = append(r.pieces, p)
	}
	if len(r.words) > MaxQueryWords {
		r.words, r.cut = r.words[:MaxQueryWords], true
	}
	r.text = strings.TrimSpace(strings.Join(free, " "))
	r.key = words.Key(r.text)
	return r
}

func truncateQuery(text string) (kept string, wasCut bool) {
	count := 0
	for i := range text {
		if count++; count > MaxQueryLength {
			return strings.ToValidUTF8(text[:i], " "), true
		}
	}
	return strings.ToValidUTF8(text, " "), false
}

// nextPiece reads the piece at the start of a text, which is not a space.
func nextPiece(text string) queryPart {
	var p queryPart
	rest := text
	if name, value, ok := strings.Cut(text, ":"); ok {
		name, negated := strings.CutPrefix(strings.ToLower(name), "-")
		if slices.Contains(filterNames(), name) {
			// People also type a space after the colon.
			p.filter, p.negated, rest = name, negated, strings.TrimLeftFunc(value, unicode.IsSpace)
		}
	}
	if first, size := utf8.DecodeRuneInString(rest); strings.ContainsRune(quotes, first) {
		// A quote that is still open, as while typing, counts for nothing.
		rest = rest[size:]
		if end := strings.IndexAny(rest, quotes); end >= 0 {
			_, size = utf8.DecodeRuneInString(rest[end:])
			p.typed, p.value, p.quoted = text[:len(text)-len(rest)+end+size], rest[:end], true
			return p
		}
	}
	end := strings.IndexFunc(rest, unicode.IsSpace)
	if end < 0 {
		end = len(rest)
	}
	p.typed, p.value = text[:len(text)-len(rest)+end], rest[:end]
	return p
}

// filler reports whether a word stands alone and says nothing, as "the" does.
// The "at" of "createdAt" is no filler.
func (r *parsedQuery) filler(i int) bool {
	return !r.words[i].quoted && !slices.ContainsFunc(r.words, func(w queryWord) bool {
		return w.piece == r.words[i].piece && !words.IsStopWord(w.term)
	})
}

// question reports whether the text reads as a sentence, of which a good hit
// need not have every word, and not as a few keywords, of which it must.
func (r *parsedQuery) question() bool {
	pieces, fillers := 0, 0
	for i, w := range r.words {
		if i == 0 || w.piece != r.words[i-1].piece {
			pieces++
			if r.filler(i) {
				fillers++
			}
		}
	}
	return fillers < pieces && (pieces > 4 || pieces > 2 && fillers > 0)
}
