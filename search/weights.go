package search

import (
	"eventbook/catalog"
	"eventbook/search/item"
	"eventbook/search/store"
)

// These give an index that is built elsewhere, such as an export's, the same keys and weights as this one.

// ItemFactor returns what an item's score is multiplied by, for its kind and its status on a day.
func ItemFactor(it *item.Item, today catalog.Date) float32 {
	return kindFactor(it) * statusFactor(it.Status(today))
}

// WordWeight returns the weight of each word of a passage that has count words.
func WordWeight(p *item.Passage, count int) store.Weight { return wordWeight(p, count) }

// Keys returns the keys by which a passage is found as a whole: a name, an alias, or a field's name and path.
func Keys(p *item.Passage) []string {
	switch p.Role {
	case item.Name, item.Alias:
		return appendKeys(nil, p.Text)
	case item.FieldName:
		return fieldKeys(p)
	}
	return nil
}
