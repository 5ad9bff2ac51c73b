package search

import (
	"net/url"
	"slices"

	"eventbook/search/item"
)

// hit describes an item, and finds in the snapshot where it matches best.
func (s *search) hit(i int32) Hit {
	it := &s.items[i]
	hit := Hit{Kind: it.Kind, ID: it.ID, Title: it.Title, Path: it.Path(), Context: it.Context(), Status: s.statusOf(i), Event: it.Event()}
	start, end := s.bestSection(i)
	if start == end {
		return hit
	}
	place := s.passages[start].Location
	hit.Where, hit.Snippet = place.Label(), s.snippet(start, end)
	if place.Row != nil {
		hit.Field = place.Row.Name
	}
	if anchor := place.Anchor(); anchor != "" {
		hit.Path += "#" + (&url.URL{Fragment: anchor}).EscapedFragment()
	}
	return hit
}

// bestSection reads an item's passages, and returns the range of the place that
// answers the query best. That is the first to name the item as the query does,
// or else the one with the best fit, or else the top of the page.
func (s *search) bestSection(i int32) (bestStart, bestEnd int) {
	s.findPassageMatches(s.sequenceOf(i))
	s.passages = s.items[i].AppendHeadPassages(s.passages[:0])
	onlyFilters := s.text == "" && !slices.ContainsFunc(s.pieces, func(p queryPart) bool { return p.filter == byField })
	if top := len(s.passages); top > 0 && (onlyFilters || s.namesItem(i, 0, top)) {
		return 0, top
	}
	s.passages = s.items[i].AppendPassages(s.passages[:0])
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

// namesItem reports whether a range of passages has a name with every word of the
// query, or what put the item in a tier.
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

// fieldFilterScore makes a field that a filter asks for the best place, where no word matches.
func (s *search) fieldFilterScore(p *item.Passage) float32 {
	for _, piece := range s.pieces {
		if p.Role == item.FieldName && piece.filter == byField && !piece.negated && piece.value != "" &&
			slices.Contains(fieldKeys(p), fieldKey(piece)) {
			// Of id and _id, which the filter takes for one, the one that was typed wins.
			if p.Text == piece.value {
				return 0.002
			}
			return 0.001
		}
	}
	return 0
}

// snippet shows the passage of a section that fits best. A hit's title is shown
// anyway, and a field's name leads its description.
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
