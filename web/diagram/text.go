package diagram

import (
	"math"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Font sizes in pixels, as in the stylesheet.
const (
	titleSize  = 13
	detailSize = 11.5
)

// oneLine returns a text on one line, without the characters that XML forbids.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "\uFFFD"), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF
	}), " ")
}

func wide(r rune) bool {
	kind := width.LookupRune(r).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth
}

// runeWidth estimates a character's width in ems. The reader's font is unknown,
// so it errs on the wide side.
func runeWidth(r rune) float64 {
	switch {
	case unicode.Is(unicode.Mn, r):
		return 0
	case strings.ContainsRune(" iljI.,:;'!|·", r):
		return .3
	case strings.ContainsRune("ftr-/()", r):
		return .42
	case strings.ContainsRune("mwMW@%…", r):
		return .95
	case wide(r):
		return 1.05
	case unicode.IsUpper(r):
		return .72
	}
	return .61
}

func textWidth(text string, size float64) (pixels float64) {
	for _, r := range text {
		pixels += runeWidth(r) * size
	}
	return math.Ceil(pixels)
}

// fit returns how many bytes of a text fit in the room, and the last place among
// them where a word starts.
func fit(text string, size, room float64) (end, word int) {
	var before rune
	for i, r := range text {
		if strings.ContainsRune(" ._-/:", before) || unicode.IsLower(before) && unicode.IsUpper(r) || wide(r) || r == ' ' {
			word = i
		}
		if room -= runeWidth(r) * size; room < 0 {
			return i, word
		}
		before = r
	}
	return len(text), word
}

// wrap breaks a text into at most so many lines, and marks a cut.
func wrap(text string, size, room float64, most int) []string {
	var lines []string
	for text = oneLine(text); text != ""; {
		end, word := fit(text, size, room)
		switch {
		case end == len(text):
			return append(lines, text)
		case len(lines) == most-1:
			end, _ = fit(text, size, room-runeWidth('…')*size)
			return append(lines, strings.TrimSpace(text[:end])+"…")
		case word > end/3:
			end = word
		}
		lines, text = append(lines, strings.TrimSpace(text[:end])), strings.TrimSpace(text[end:])
	}
	return lines
}

func widest(lines []string, size float64) (pixels float64) {
	for _, line := range lines {
		pixels = max(pixels, textWidth(line, size))
	}
	return pixels
}
