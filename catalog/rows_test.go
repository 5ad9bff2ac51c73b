package catalog

import (
	"regexp"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func object(name string, fields ...Field) *Type {
	return &Type{Kind: KindObject, Name: name, Fields: fields}
}

func TestRowsMarkRecursionAndAlternatives(t *testing.T) {
	text := &Type{Kind: KindString}
	crate := object("Crate", Field{Name: "id", Type: text})
	crate.Fields = append(crate.Fields,
		Field{Name: "inside", Type: &Type{Kind: KindArray, Elem: crate}},
		Field{Name: "to", Type: &Type{Kind: KindUnion, Variants: []*Type{
			object("Door", Field{Name: "code", Type: text}), object("Locker", Field{Name: "code", Type: text}),
		}}},
		Field{Name: "fees", Type: &Type{Kind: KindMap, Elem: object("Fee", Field{Name: "cents", Type: text})}})
	table := crate.Rows(map[string]*FieldContract{"fees.cents": {PersonalData: &Fact[bool]{Value: true}}})
	var got []string
	for _, row := range table.Rows {
		got = append(got, row.Path+" "+row.Type.Label()+" #"+row.Anchor(FieldAnchor))
	}
	want := []string{
		"id string #field-id", "inside array of Crate #field-inside", "to Door or Locker #field-to",
		"to.code string #field-to.code", "to.code string #field-to.code--2",
		"fees map of Fee #field-fees", "fees{}.cents string #field-fees.cents",
	}
	if !slices.Equal(got, want) {
		t.Fatalf("rows:\n%q\nwant:\n%q", got, want)
	}
	if table.Rows[1].Repeats != crate || table.Rows[4].Within[0].Type.Name != "Locker" || !table.Find("fees{}.cents").Personal() {
		t.Errorf("marks are missing: %+v", table.Rows)
	}
}

func TestHeavilySharedTypesStaySmall(t *testing.T) {
	level := &Type{Kind: KindString}
	for i := range 30 {
		level = object("Level"+strconv.Itoa(i), Field{Name: "left", Type: level}, Field{Name: "right", Type: level})
	}
	table := level.Rows(nil)
	last := table.Rows[len(table.Rows)-1]
	if len(table.Rows) > 2*unfoldBudget || table.Cut || last.Path != "right" || last.SameAs != "left" {
		t.Errorf("%d rows, cut %v, last %q same as %q", len(table.Rows), table.Cut, last.Path, last.SameAs)
	}
}

func TestAnchorsAreUniqueAndSurviveMarkdown(t *testing.T) {
	safe := regexp.MustCompile(`^[\pL\d._-]*[\pL\d]$`)
	rapid.Check(t, func(t *rapid.T) {
		root := object("")
		for _, name := range rapid.SliceOf(rapid.StringMatching(`[a2xé_. ()*\[\]-]{1,5}`)).Draw(t, "names") {
			root.Fields = append(root.Fields, Field{Name: "f" + name, Type: &Type{}})
		}
		seen := map[string]bool{}
		for _, row := range root.Rows(nil).Rows {
			anchor := row.Anchor(FieldAnchor)
			if seen[anchor] || !safe.MatchString(anchor) {
				t.Fatalf("%q has the anchor %q", row.Path, anchor)
			}
			seen[anchor] = true
		}
	})
}

func TestALargeTablePointsOnlyToTheWholeOfAField(t *testing.T) {
	text := &Type{Kind: KindString}
	filler := object("Filler")
	for i := range unfoldBudget {
		filler.Fields = append(filler.Fields, Field{Name: "f" + strconv.Itoa(i), Type: text})
	}
	person, firm := object("Person", Field{Name: "mail", Type: text}), object("Firm", Field{Name: "vat", Type: text})
	table := object("",
		Field{Name: "old", Type: object("Old", Field{Name: "by", Type: person})},
		Field{Name: "filler", Type: filler},
		Field{Name: "sender", Type: person},
		Field{Name: "payer", Type: &Type{Kind: KindUnion, Variants: []*Type{person, firm}}},
		Field{Name: "receiver", Type: person},
	).Rows(nil)
	if table.Find("sender.mail") == nil {
		t.Error("a type is not unfolded where it is nearest to the top")
	}
	if payer := table.Find("payer"); payer.SameAs != "" || table.Find("payer.mail") == nil {
		t.Errorf("a choice is said to be the same as %q, which is only one of its alternatives", payer.SameAs)
	}
	if got := table.Find("receiver").SameAs; got != "sender" {
		t.Errorf("receiver is the same as %q, want sender", got)
	}
}
