package change

const (
	// excerptContext is how many letters are kept at each end of a long unchanged stretch.
	excerptContext = 80
	// maxExcerptLength is the most letters of an excerpt.
	maxExcerptLength = 2000
)

// Excerpt returns a change's two texts as one, without the middle of long
// unchanged stretches. It is nil for a change that is not best shown in words.
func (c *Change) Excerpt() (spans []TextSpan) {
	if !c.isOfWords() {
		return nil
	}
	room := maxExcerptLength
	for _, span := range DiffWords(c.Before, c.After) {
		letters := []rune(span.Text)
		if span.Op == Kept && len(letters) > 3*excerptContext {
			letters = []rune(string(letters[:excerptContext]) + " … " + string(letters[len(letters)-excerptContext:]))
		}
		// One long deletion must leave room for what takes its place.
		if len(letters) > maxExcerptLength/2 {
			letters = append(letters[:maxExcerptLength/2], '…')
		}
		spans = append(spans, TextSpan{span.Op, string(letters)})
		if room -= len(letters); room < 0 {
			return append(spans, TextSpan{Kept, " …"})
		}
	}
	return spans
}

// isOfWords reports whether a change's message leaves its two texts to an excerpt.
func (c *Change) isOfWords() bool {
	if c.Kind == Unclassified {
		return isLong(c.Before, c.After)
	}
	return c.Class == Meaning && (c.Kind == Reworded || c.Kind == MeaningChanged || c.Kind == Repeated)
}
