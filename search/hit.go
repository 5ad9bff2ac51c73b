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
	s.passages = it.AppendPassages(s.passages[:0])
	section := s.bestSection(s.passages)
	if len(section) == 0 {
		return hit
	}
	place := section[0].Place
	hit.Where, hit.Snippet = place.Label(), s.snippet(section)
	if anchor := place.Anchor(); anchor != "" {
		hit.Path += "#" + (&url.URL{Fragment: anchor}).EscapedFragment()
	}
	return hit
}

// bestSection returns the passages of the place that answers the query best.
// That is the first to name the item as the query does, or else the one with
// the best fit, or else the top of the page.
func (s *search) bestSection(passages []item.Passage) []item.Passage {
	var best []item.Passage
	most := float32(-1)
	for len(passages) > 0 {
		end := 1
		for end < len(passages) && passages[end].Place == passages[0].Place {
			end++
		}
		section := passages[:end]
		passages = passages[end:]
		if s.names(section) {
			return section
		}
		if score := s.fit(section) + s.fieldFit(&section[0]); score > most {
			best, most = section, score
		}
	}
	return best
}

// names reports whether a section has a name with every word of the query, or
// an alias that is the query.
func (s *search) names(section []item.Passage) bool {
	for n, p := range section {
		if p.Role != item.Name && p.Role != item.Alias {
			continue
		}
		if slices.Contains(appendKeys(nil, p.Text), s.key) {
			return true
		}
		if _, coverage := s.measure(section[n : n+1]); p.Role == item.Name && coverage == 1 {
			return true
		}
	}
	return false
}

// fieldFit makes a field that a filter asks for the best place, where no word matches.
func (s *search) fieldFit(p *item.Passage) float32 {
	for _, piece := range s.pieces {
		if p.Role == item.FieldName && piece.filter == byField && !piece.negated && piece.value != "" &&
			slices.Contains(fieldKeys(p), fieldKey(piece)) {
			return 0.001
		}
	}
	return 0
}

// snippet shows the passage of a section that fits best. A hit's title is shown
// anyway, and a field's name leads its description.
func (s *search) snippet(section []item.Passage) []Fragment {
	var lead []Fragment
	text, most := "", float32(-1)
	for n, p := range section {
		switch p.Role {
		case item.Name:
		case item.FieldName:
			lead = s.excerpt(p.Text)
		default:
			if score := s.fit(section[n : n+1]); score > most {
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
