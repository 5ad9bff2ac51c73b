// Package words turns contracts and queries alike into search terms: it splits
// identifiers, folds case and accents, and relates the forms of a word.
package words

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"eventbook/catalog"
)

const (
	// maxTerm is the length in bytes past which a word is data, such as base64, and is left out.
	maxTerm = 160
	// These bound a Splitter's memory on texts that are full of unique ids.
	maxCached, maxCachedSize = 20000, 40
	// connectors hold the words of one identifier or address together.
	connectors = "_-./$:@"
)

// Token is a term and the bytes of the text that it stands for.
type Token struct {
	Term       string
	Start, End int
	// Joined marks a whole identifier written as one word, such as "orderid".
	// It follows the tokens of the identifier's words.
	Joined bool
}

// Splitter splits texts, and remembers the identifiers that it has seen. The
// zero value is ready. It is not safe for concurrent use.
type Splitter struct {
	seen map[string][]Token
}

// Append adds the tokens of a text to a list.
func (s *Splitter) Append(tokens []Token, text string) []Token {
	for at := 0; at < len(text); {
		start, end, plain := nextRun(text, at)
		at = end
		if start == end {
			break
		}
		if plain && end-start <= maxTerm {
			tokens = append(tokens, Token{Term: text[start:end], Start: start, End: end})
			continue
		}
		for _, token := range s.split(text[start:end]) {
			tokens = append(tokens, Token{token.Term, start + token.Start, start + token.End, token.Joined})
		}
	}
	return tokens
}

// nextRun finds the next word or identifier. A plain one has only the letters
// a to z, as most words of prose do, and is its own term.
func nextRun(text string, at int) (start, end int, plain bool) {
	start, end, plain = len(text), len(text), true
	for at < len(text) {
		r, size := rune(text[at]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(text[at:])
		}
		lower := 'a' <= r && r <= 'z'
		if lower || inWord(r) {
			plain = plain && lower && (start > at || end == at)
			start, end = min(start, at), at+size
		} else if start < at && !strings.ContainsRune(connectors, r) {
			break
		}
		at += size
	}
	return start, end, plain
}

func inWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsNumber(r) || r >= utf8.RuneSelf && unicode.IsMark(r)
}

func (s *Splitter) split(run string) []Token {
	tokens, ok := s.seen[run]
	if !ok {
		if s.seen == nil {
			s.seen = map[string][]Token{}
		} else if len(s.seen) == maxCached {
			clear(s.seen)
		}
		tokens = appendJoined(splitRun(run), run)
		// A long run is a sentence without spaces, which will not come again.
		if len(run) <= maxCachedSize {
			s.seen[run] = tokens
		}
	}
	return tokens
}

func splitRun(run string) []Token {
	var tokens []Token
	at := 0
	for _, word := range catalog.Words(run) {
		// Words composes accents, so a word may not be in the text byte for
		// byte. Its parts then stand for the rest of the run.
		offset, found := at, strings.HasPrefix(strings.TrimLeft(run[at:], connectors), word)
		if found {
			offset += strings.Index(run[at:], word)
			at = offset + len(word)
		}
		for word != "" {
			size := firstPart(word)
			token := Token{Term: Fold(word[:size]), Start: offset, End: len(run)}
			if found {
				offset += size
				token.End = offset
			}
			if token.Term != "" && size <= maxTerm {
				tokens = append(tokens, token)
			}
			word = word[size:]
		}
	}
	return tokens
}

// firstPart returns the length of a word's first term. Scripts that put no
// space between words give a term for each character, and a number is set apart
// from a word of three letters or more, as in "address2" but not in "v2".
func firstPart(word string) int {
	first, _ := utf8.DecodeRuneInString(word)
	for i, r := range word {
		if i > 0 && !unicode.IsMark(r) && (isUnspacedScript(first) || isUnspacedScript(r)) {
			return i
		}
	}
	if stem := strings.TrimRight(word, "0123456789"); len(stem) >= 3 && !strings.ContainsAny(stem, "0123456789") {
		return len(stem)
	}
	return len(word)
}

func isUnspacedScript(r rune) bool {
	return r >= 0x0E00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
}
