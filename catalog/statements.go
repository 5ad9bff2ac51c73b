package catalog

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The values of Fact.From for an owner that the event's own files do not name.
const (
	FromCodeowners = "CODEOWNERS"
	FromPublisher  = "its publisher"
)

// Statement is one key of a contract that is stated, with its value as text.
type Statement struct {
	// Key is as in x-contract, with a dot before a nested one: "retention.period".
	Key string
	// Text is the whole value in the form that pins and reviews compare.
	Text string
	At   Position
	// From names the source of a derived value, as in Fact.
	From string

	// Kind and Lead are those of the key.
	Kind ValueKind
	Lead string
	// Items holds the items of a list, in the order written.
	Items []string
	// Meaning explains a value from a fixed set, or is empty.
	Meaning string
}

// Values returns the items of a list, or else the one value.
func (s Statement) Values() []string {
	if s.Items != nil {
		return s.Items
	}
	return []string{s.Text}
}

// Statements lists what the contract promises. It leaves out the keys that are
// Unpinned, and an owner that comes from CODEOWNERS, the publisher or the defaults.
func (c *Contract) Statements() []Statement { return ContractKeys.statements(c) }

// StatementsIn lists what the contract states under the keys of one area.
func (c *Contract) StatementsIn(area Area) (all []Statement) {
	for _, key := range ContractKeys.Leaves {
		if key.Area == area {
			all = key.appendStatements(all, c)
		}
	}
	return all
}

// Statements lists the keys that are stated on a field. The contract may be nil.
func (f *FieldContract) Statements() []Statement {
	if f == nil {
		return nil
	}
	return FieldContractKeys.statements(f)
}

// Statements lists the keys that a consumer contract states.
func (c *Consumer) Statements() []Statement { return ConsumerKeys.statements(c) }

func (t *KeyTable[Block]) statements(block *Block) (all []Statement) {
	for _, key := range t.Leaves {
		if !key.Unpinned {
			all = key.appendStatements(all, block)
		}
	}
	return all
}

// Statements returns what a block states under the key, or under the keys of its group.
func (k *Key[Block]) Statements(block *Block) (all []Statement) {
	if k.Keys == nil {
		return k.appendStatements(nil, block)
	}
	for i := range k.Keys {
		all = k.Keys[i].appendStatements(all, block)
	}
	return all
}

func (k *Key[Block]) appendStatements(all []Statement, block *Block) []Statement {
	field := k.Field(block)
	if meanings, ok := field.(*[]ValueMeaning); ok {
		for _, value := range *meanings {
			all = append(all, Statement{Key: k.Path + "." + value.Value, Text: value.Meaning, At: value.At})
		}
		return all
	}
	statement, stated := statementOf(field)
	if !stated {
		return all
	}
	statement.Key, statement.Kind, statement.Lead = k.Path, k.Kind, k.Lead
	for _, choice := range k.Choices {
		if choice.Value == statement.Text {
			statement.Meaning = choice.Meaning
		}
	}
	return append(all, statement)
}

// statementOf returns the value that a Key.Field points to, and whether there is one.
func statementOf(field any) (Statement, bool) {
	switch field := field.(type) {
	case **Text:
		return factStatement(*field, asString)
	case **Fact[Status]:
		return factStatement(*field, asString)
	case **Fact[Date]:
		return factStatement(*field, asString)
	case **Fact[time.Duration]:
		return factStatement(*field, PeriodText)
	case **Fact[bool]:
		return factStatement(*field, strconv.FormatBool)
	case **Fact[Owner]:
		statement, stated := factStatement(*field, ownerText)
		// A stand-in depends on other teams' files, which must not change a pin.
		standIn := statement.From == FromCodeowners || statement.From == FromPublisher || statement.From == FromDefaults
		return statement, stated && !standIn
	case **Fact[[]string]:
		statement, stated := factStatement(*field, sortedList)
		statement.Items = (*field).Get()
		return statement, stated
	case *[]Text:
		var statement Statement
		for _, item := range *field {
			statement.At = cmp.Or(statement.At, item.At)
			statement.Items = append(statement.Items, item.Value)
		}
		statement.Text = sortedList(statement.Items)
		return statement, len(*field) > 0
	}
	return Statement{}, false
}

func factStatement[T any](fact *Fact[T], text func(T) string) (Statement, bool) {
	if fact == nil {
		return Statement{}, false
	}
	return Statement{Text: text(fact.Value), At: fact.At, From: fact.From}, true
}

func asString[T ~string](value T) string { return string(value) }

func sortedList(items []string) string {
	return strings.Join(slices.Sorted(slices.Values(items)), ", ")
}

func ownerText(o Owner) string {
	parts := []string{o.Team, o.Name, o.Email, o.URL, o.Chat}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// Promise is one labelled line of a contract: a top-level key with all that is stated under it.
type Promise struct {
	// Key is the top-level key, as in "retention".
	Key, Label string
	// Parts are never empty. Prose that follows another part is a remark on it.
	Parts []Statement
}

// Promises returns the lines of the contract's list of promises, in the order shown.
func (c *Contract) Promises() []Promise { return ContractKeys.promises(c) }

// Promises returns the terms of a consumer contract, without its purpose, in the order shown.
func (c *Consumer) Promises() []Promise { return ConsumerKeys.promises(c) }

// Unpromised names the promises that the contract lacks and a subscriber will miss.
func (c *Contract) Unpromised() (topics []string) {
	for _, key := range ContractKeys.promiseKeys() {
		if key.Missing != "" && len(key.Statements(c)) == 0 {
			topics = append(topics, key.Missing)
		}
	}
	return topics
}

func (t *KeyTable[Block]) promises(block *Block) (promises []Promise) {
	for _, key := range t.promiseKeys() {
		if parts := key.Statements(block); len(parts) > 0 {
			promises = append(promises, Promise{Key: key.Name, Label: cmp.Or(key.Label, key.Title()), Parts: parts})
		}
	}
	return promises
}

// promiseKeys returns the keys of AreaPromises by their rank.
func (t *KeyTable[Block]) promiseKeys() (keys []*Key[Block]) {
	for i := range t.Keys {
		if t.Keys[i].Area == AreaPromises {
			keys = append(keys, &t.Keys[i])
		}
	}
	slices.SortStableFunc(keys, func(a, b *Key[Block]) int {
		return cmp.Compare(cmp.Or(a.Rank, math.MaxInt), cmp.Or(b.Rank, math.MaxInt))
	})
	return keys
}
