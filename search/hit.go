package search

import (
	"net/url"
	"slices"

	"eventbook/search/item"
)

// hit builds the result for an item, with a link to the section of its page that matches best.
func (s *search) hit(i int32) Hit {
	it := &s.items[i]
	hit := Hit{Kind: it.Kind, ID: it.ID, Title: it.Title, Path: it.Path(), Context: it.Context(), Status: s.statusOf(i), Event: it.Event()}
	start, end := s.bestSection(i)
	if start == end {
		return hit
	}
	location := s.passages[start].Location
	hit.Where, hit.Snippet = location.Label(), s.snippet(start, end)
	if location.Row != nil {
		hit.Field = location.Row.Name
	}
	if anchor := location.Anchor(); anchor != "" {
		hit.Path += "#" + (&url.URL{Fragment: anchor}).EscapedFragment()
	}
	return hit
}

// bestSection fills s.passages with an item's texts, and returns the range of those that form the best
// section of its page. That is the first section with a name that matches the query, or else the one
// with the highest score. For a query of filters alone, it is the top of the page.
func (s *search) bestSection(i int32) (bestStart, bestEnd int) {
	s.findPassageMatches(s.sequenceOf(i))
	s.passages = s.items[i].AppendHeadPassages(s.passages[:0])
	onlyFilters := s.text == "" && !slices.ContainsFunc(s.pieces, func(p queryPart) bool { return p.filter == byField })
	if top := len(s.passages); top > 0 && (onlyFilters || s.namesItem(i, 0, top)) {
		return 0, top
	}
	s.passages = s.reader.Passages(&s.items[i])
	most := float32(-1)
	for start, end := 0, 0; start < len(s.passages); start = end {
		for end < len(s.passages) && s.passages[end].Location == s.passages[start].Location {
			end++
		}
		if s.namesItem(i, start, end) {
			return start, end
		}
		score, _ := s.scorePassages(start, end)
		if score += s.fieldFilterScore(&s.passages[start]); score > most {
			bestStart, bestEnd, most = start, end, score
		}
	}
	return bestStart, bestEnd
}

// namesItem reports whether a range of passages has a name that contains every word
// of the query, or the name or alias that matched the query as a whole (see matchNames).
func (s *search) namesItem(i int32, start, end int) bool {
	for n := start; n < end; n++ {
		switch p := &s.passages[n]; p.Role {
		case item.Name:
			if _, complete := s.scorePassages(n, n+1); complete || s.tiers[i] == tierTypo || s.tiers[i] >= tierName {
				return true
			}
		case item.Alias:
			if s.tiers[i] == tierAlias && s.isAlias(p) {
				return true
			}
		}
	}
	return false
}

func (s *search) isAlias(p *item.Passage) bool {
	return p.Role == item.Alias && slices.Contains(appendKeys(nil, p.Text), s.key)
}

// fieldFilterScore gives a tiny score to a field that a field: filter asks for, so that
// the hit links to that field unless a word of the query matches elsewhere.
func (s *search) fieldFilterScore(p *item.Passage) float32 {
	for _, piece := range s.pieces {
		if p.Role == item.FieldName && piece.filter == byField && !piece.negated && piece.value != "" &&
			slices.Contains(fieldKeys(p), fieldKey(piece)) {
			// The filter matches both id and _id. The spelling that was typed wins.
			if p.Text == piece.value {
				return 0.002
			}
			return 0.001
		}
	}
	return 0
}

// snippet returns an excerpt of the best passage of a section. It skips names, since a
// hit shows its title anyway, and puts a field's name before that field's description.
func (s *search) snippet(start, end int) []Fragment {
	var lead []Fragment
	text, most := "", float32(-1)
	for n := start; n < end; n++ {
		switch p := &s.passages[n]; p.Role {
		case item.Name:
		case item.FieldName:
			lead = s.excerpt(p.Text)
		default:
			score, _ := s.scorePassages(n, n+1)
			if s.isAlias(p) {
				score = tierAlias
			}
			if score > most {
				text, most = p.Text, score
			}
		}
	}
	if lead != nil && text != "" {
		lead = appendFragment(lead, " – ", false)
	}
	for _, fragment := range s.excerpt(text) {
		lead = appendFragment(lead, fragment.Text, fragment.Match)
	}
	return lead
}
