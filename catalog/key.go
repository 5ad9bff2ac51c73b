package catalog

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// Key describes one key of x-contract. Block is the struct that holds its
// value: Contract, FieldContract or Consumer.
//
// The tables of keys drive reading, inheritance, pins, the review of changes,
// search, the pages, the JSON and the schemas for editors. Zero values are the
// cautious choice: a key that sets nothing more is pinned, is listed among the
// promises, and fails a review when it changes.
type Key[Block any] struct {
	// Name is the key as it is written. Path is set by the table, and has the
	// name of the key's group in front, as in "retention.period".
	Name, Path string
	// Help describes the key in an editor.
	Help string

	// Keys makes the key a group of other keys. With Shorthand, a plain value
	// in place of the group is the value of the first one.
	Keys      []Key[Block]
	Shorthand bool

	// Field returns a pointer to where a block holds the value. Kind decides its type.
	Field func(*Block) any
	Kind  ValueKind
	// Written, if set, points to a flag that says that the key has a value, even an unreadable one.
	Written func(*Block) *bool
	// Choices are the only values of a ChoiceValue, and the usual ones of other kinds.
	Choices []Choice

	// Unpinned marks a key that promises nothing by itself. It makes no
	// Statement, so it is no part of a pin.
	Unpinned bool
	// Subject names the key in a sentence about a change, and OnChange judges that change.
	Subject  string
	OnChange ChangeRule

	// Area, Label, Rank and Missing are set on top-level keys. Label starts the
	// key's line, and Title stands in if it is empty. Lines are sorted by Rank,
	// with those that have none last. Missing names the key in a list of what is
	// not stated, if a subscriber would miss it.
	Area    Area
	Label   string
	Rank    int
	Missing string
	// Lead comes before the value on that line, as in "In order for each".
	Lead string
	// Role tags the row of a field that the key names.
	Role string
	// Prominent makes search rank the value like a tag, above the other promises.
	Prominent bool
}

// ValueKind says how a key's value is read and shown.
type ValueKind uint8

// The kinds of value, with the type that Key.Field points to.
const (
	ProseValue      ValueKind = iota // *Text: Markdown.
	NameValue                        // *Text: an identifier, shown as code.
	VersionValue                     // *Text: a version, which YAML may take for a number.
	RangeValue                       // *Text: a range of versions.
	FieldPathValue                   // *Text: the path of a field.
	ChoiceValue                      // *Text or *Fact[Status]: one of Key.Choices.
	ChoicesValue                     // *Text: some of Key.Choices, sorted and joined by commas.
	NamesValue                       // *Fact[[]string]: identifiers, in a list or separated by commas.
	FieldPathsValue                  // *Fact[[]string] or []Text: paths of fields, likewise.
	PhrasesValue                     // *Fact[[]string]: a list of texts that may hold commas.
	PeriodValue                      // *Fact[time.Duration].
	DateValue                        // *Fact[Date].
	BoolValue                        // *Fact[bool].
	OwnerValue                       // *Fact[Owner].
	MeaningsValue                    // []ValueMeaning.
	WaiversValue                     // []Waiver.
)

// IsList reports whether values of the kind have several items.
func (k ValueKind) IsList() bool { return k == NamesValue || k == FieldPathsValue || k == PhrasesValue }

// Choice is one of the values that a key may have.
type Choice struct {
	Value string
	// Meaning explains the value to a subscriber, where the word does not.
	Meaning string
}

func choices(values ...string) []Choice {
	list := make([]Choice, len(values))
	for i, value := range values {
		list[i].Value = value
	}
	return list
}

// ChangeRule says how a review judges a key whose value is changed or withdrawn.
// To state a key for the first time is always safe.
type ChangeRule uint8

// The rules for changes.
const (
	// ChangeBreaks fails the review.
	ChangeBreaks ChangeRule = iota
	// ChangeBreaksIfWeaker fails unless the new value promises all that the old one did.
	ChangeBreaksIfWeaker
	// ChangeAltersMeaning fails as a change of meaning.
	ChangeAltersMeaning
	// ChangeRewords passes, and is shown as a change of words.
	ChangeRewords
	// ChangeIsSafe passes.
	ChangeIsSafe
	// ChangeOfLifecycle is judged with the version, the status and the deprecation as a whole.
	ChangeOfLifecycle
)

// Area is the part of an event's views in which a key is shown.
type Area uint8

// The areas.
const (
	// AreaPromises is the list of promises, or the terms of a consumer contract.
	AreaPromises Area = iota
	// AreaSummary is the text that introduces an event or a subscription.
	AreaSummary
	// AreaEnvelope is the section on the envelope.
	AreaEnvelope
	// AreaOwn is for keys that views show in a place of their own, such as the owner.
	AreaOwn
)

// Title returns the key's name in words: "System of record" for systemOfRecord.
func (k *Key[Block]) Title() string {
	words := strings.Join(LowerWords(k.Name), " ")
	return strings.ToUpper(words[:1]) + words[1:]
}

// ChoiceValues returns the values of the key's choices.
func (k *Key[Block]) ChoiceValues() []string {
	values := make([]string, len(k.Choices))
	for i, choice := range k.Choices {
		values[i] = choice.Value
	}
	return values
}

// KeyTable lists the keys of one kind of block. It is never changed.
type KeyTable[Block any] struct {
	// Keys are the top-level keys, and Leaves all keys that hold a value.
	Keys   []Key[Block]
	Leaves []*Key[Block]
}

func newKeyTable[Block any](keys []Key[Block]) *KeyTable[Block] {
	table := &KeyTable[Block]{Keys: keys}
	for i := range keys {
		key := &keys[i]
		key.Path = key.Name
		if key.Keys == nil {
			table.Leaves = append(table.Leaves, key)
		}
		for n := range key.Keys {
			member := &key.Keys[n]
			member.Path, member.Area = key.Name+"."+member.Name, key.Area
			table.Leaves = append(table.Leaves, member)
		}
	}
	return table
}

// Find returns the key with a path such as "retention.period", or nil.
func (t *KeyTable[Block]) Find(path string) *Key[Block] {
	for _, key := range t.Leaves {
		if key.Path == path {
			return key
		}
	}
	return nil
}

// inherit gives a block the values that it lacks from a more distant one.
// Waivers add up instead.
func (t *KeyTable[Block]) inherit(block, far *Block) {
	for _, key := range t.Leaves {
		if key.Written != nil && *key.Written(far) {
			*key.Written(block) = true
		}
		switch field := key.Field(block).(type) {
		case **Text:
			inheritFact(field, key.Field(far))
		case **Fact[[]string]:
			inheritFact(field, key.Field(far))
		case **Fact[Status]:
			inheritFact(field, key.Field(far))
		case **Fact[time.Duration]:
			inheritFact(field, key.Field(far))
		case **Fact[Date]:
			inheritFact(field, key.Field(far))
		case **Fact[bool]:
			inheritFact(field, key.Field(far))
		case **Fact[Owner]:
			inheritFact(field, key.Field(far))
		case *[]ValueMeaning:
			if *field == nil {
				*field = *key.Field(far).(*[]ValueMeaning)
			}
		case *[]Waiver:
			*field = slices.Concat(*field, *key.Field(far).(*[]Waiver))
		}
	}
}

func inheritFact[T any](fact **Fact[T], far any) {
	*fact = cmp.Or(*fact, *far.(**Fact[T]))
}
