package words

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Fold returns a text in lower case, without accents and in its ordinary
// width: "Größe" gives "grosse".
func Fold(text string) string {
	if utf8.RuneCountInString(text) == len(text) {
		return strings.ToLower(text)
	}
	var folded strings.Builder
	for _, r := range cases.Fold().String(norm.NFKD.String(text)) {
		// Only the marks of this block are accents. Those of other scripts, such
		// as Japanese voicing marks and Indic vowels, make a different word.
		if r < 0x0300 || r > 0x036F {
			folded.WriteString(plainLetter(r))
		}
	}
	return norm.NFC.String(folded.String())
}

// plainLetter spells the Latin letters that Unicode does not decompose.
func plainLetter(r rune) string {
	switch r {
	case 'æ':
		return "ae"
	case 'œ':
		return "oe"
	case 'ø':
		return "o"
	case 'đ', 'ð':
		return "d"
	case 'ł':
		return "l"
	case 'ı':
		return "i"
	case 'þ':
		return "th"
	}
	return string(r)
}
