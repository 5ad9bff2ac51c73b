package item

import (
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/format/manual"
	"eventbook/search/store"
)

// How much a word counts, by where it stands.
const (
	WeightName    store.Weight = 100
	weightAddress store.Weight = 50
	weightSummary store.Weight = 45
	weightField   store.Weight = 45
	weightTag     store.Weight = 35
	weightValue   store.Weight = 28
	weightProse   store.Weight = 25
	weightDetail  store.Weight = 20
	weightManual  store.Weight = 14
	weightExample store.Weight = 9
	// WeightContext is for the prose of an event's channel and service.
	WeightContext store.Weight = 4
	// WeightNone is for an alias that is only found as a whole.
	WeightNone store.Weight = 0
)

// Role says what a passage is to its item.
type Role uint8

// The roles.
const (
	// Prose is any text that is not one of the names below.
	Prose Role = iota
	// Name is the item's name or title.
	Name
	// Alias is another identifier of the whole item, such as an address.
	Alias
	// FieldName is the name of the field in Location.Row.
	FieldName
	// RowsPlaceholder has no text, and stands where the rows of a type are left out.
	RowsPlaceholder
)

// Passage is one text by which an item is found.
type Passage struct {
	Text     string
	Weight   store.Weight
	Role     Role
	Location Location
}

// Location is a part of a page. The zero Location is its top. The passages of one
// location follow each other.
type Location struct {
	// For a row, label and anchor are the prefixes of the row's own.
	label, anchor string
	Row           *catalog.Row
}

// Label names the location for a reader, as in "field lines[].sku".
func (p Location) Label() string {
	if p.Row != nil {
		return p.label + " " + p.Row.Path
	}
	return p.label
}

// Anchor returns the location's fragment, or "".
func (p Location) Anchor() string {
	if p.Row != nil {
		return p.Row.Anchor(p.anchor)
	}
	return p.anchor
}

// collector gathers passages at the current location.
type collector struct {
	passages []Passage
	// rows holds those that the passages point to.
	rows         []catalog.Row
	location     Location
	omittedTypes Types
}

func (c *collector) moveTo(label, anchor string) { c.location = Location{label: label, anchor: anchor} }

func (c *collector) add(role Role, weight store.Weight, texts ...string) {
	for _, text := range texts {
		if text != "" {
			c.passages = append(c.passages, Passage{text, weight, role, c.location})
		}
	}
}

func (c *collector) text(weight store.Weight, texts ...string) { c.add(Prose, weight, texts...) }

func (c *collector) markdown(weight store.Weight, texts ...string) {
	for _, text := range texts {
		c.text(weight, manual.PlainText(text))
	}
}

// manual adds each section of a manual at its heading, and what precedes the
// first at the given anchor.
func (c *collector) manual(m *catalog.Manual, anchor string) {
	if m == nil {
		return
	}
	c.moveTo(anchor, anchor)
	start, heading := 0, ""
	section := func(end int) {
		c.text(weightManual, strings.TrimSpace(strings.TrimPrefix(manual.PlainText(m.Body[start:end]), heading)))
		c.text(weightProse, heading)
	}
	for _, next := range m.Headings {
		section(next.Offset)
		start, heading = next.Offset, next.Text
		c.moveTo("section "+heading, catalog.ManualAnchor(next.Anchor))
	}
	section(len(m.Body))
}

// deprecation adds what is stated of one. Marked reports a bare mark or status.
func (c *collector) deprecation(d catalog.Deprecation, marked bool) {
	if marked {
		c.text(weightDetail, "deprecated")
	}
	if d.Sunset != nil {
		c.labelled("Deprecation", "sunset on "+string(d.Sunset.Value), d.Note.Get())
	} else {
		c.labelled("Deprecation", d.Note.Get())
	}
	c.text(weightExample, d.ReplacedBy.Get())
}
