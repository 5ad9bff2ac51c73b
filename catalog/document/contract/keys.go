package contract

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/support/textutil"
)

// Block reads x-contract on a service, a channel or a message.
func (r Reader) Block(n *document.Node) catalog.Contract {
	if n == nil {
		return catalog.Contract{}
	}
	var c catalog.Contract
	r.Mapping(n, r.BlockKeys(&c))
	return c
}

// BlockKeys returns the keys of a block, which fill in c, for a mapping that has more.
func (r Reader) BlockKeys(c *catalog.Contract) Keys {
	return tableKeys(r, catalog.ContractKeys.Keys, c)
}

// Field reads x-contract on a field. It returns nil for a nil node.
func (r Reader) Field(n *document.Node) *catalog.FieldContract {
	if n == nil {
		return nil
	}
	f := &catalog.FieldContract{At: n.Position()}
	r.Mapping(n, tableKeys(r, catalog.FieldContractKeys.Keys, f))
	return f
}

// FieldsByPath reads a mapping from the paths of fields to their keys.
func (r Reader) FieldsByPath(n *document.Node) map[string]*catalog.FieldContract {
	fields := map[string]*catalog.FieldContract{}
	for member := range r.OpenMapping(n, "fields", "each field's path to its keys").Members() {
		fields[strings.TrimSpace(member.Key)] = r.Field(cmp.Or(member.Get(Key), member))
	}
	return fields
}

// Consumer reads x-contract on a receiving operation.
func (r Reader) Consumer(n *document.Node) catalog.Consumer {
	if n == nil {
		return catalog.Consumer{}
	}
	var c catalog.Consumer
	r.Mapping(n, r.ConsumerKeys(&c))
	return c
}

// ConsumerKeys returns the keys of a consumer contract, which fill in c, for a mapping that has more.
func (r Reader) ConsumerKeys(c *catalog.Consumer) Keys {
	return tableKeys(r, catalog.ConsumerKeys.Keys, c)
}

// tableKeys returns, for each key of a table, the function that reads it into a block.
func tableKeys[Block any](r Reader, table []catalog.Key[Block], block *Block) Keys {
	keys := make(Keys, len(table))
	for i := range table {
		keys[table[i].Name] = func(n *document.Node) { readKey(r, &table[i], block, n) }
	}
	return keys
}

func readKey[Block any](r Reader, key *catalog.Key[Block], block *Block, n *document.Node) {
	if key.Keys == nil {
		readValue(r, key, block, n)
		return
	}
	if n = r.follow(n); key.Shorthand && n.Kind() != document.Object {
		readValue(r, &key.Keys[0], block, n)
		return
	}
	r.Mapping(n, tableKeys(r, key.Keys, block))
}

func readValue[Block any](r Reader, key *catalog.Key[Block], block *Block, n *document.Node) {
	if key.Written != nil {
		*key.Written(block) = HasValue(n)
	}
	switch field := key.Field(block).(type) {
	case **catalog.Text:
		*field = r.textOfKind(n, key.Kind, key.ChoiceValues())
	case **catalog.Fact[catalog.Status]:
		word := r.Choice(n, key.ChoiceValues()...)
		*field = withValue(word, catalog.Status(word.Get()))
	case **catalog.Fact[[]string]:
		*field = listFact(n, r.listOfKind(n, key.Kind))
	case *[]catalog.Text:
		*field = r.listOfKind(n, key.Kind)
	case **catalog.Fact[time.Duration]:
		*field = r.Duration(n)
	case **catalog.Fact[catalog.Date]:
		*field = r.Date(n)
	case **catalog.Fact[bool]:
		*field = r.Bool(n)
	case **catalog.Fact[catalog.Owner]:
		*field = r.Owner(n)
	case *[]catalog.ValueMeaning:
		*field = r.valueMeanings(n)
	case *[]catalog.Waiver:
		*field = r.Waivers(n)
	}
}

func (r Reader) textOfKind(n *document.Node, kind catalog.ValueKind, choices []string) *catalog.Text {
	switch kind {
	case catalog.RangeValue:
		return r.Range(n)
	case catalog.ChoiceValue:
		return r.Choice(n, choices...)
	case catalog.ChoicesValue:
		return r.severalChoices(n, choices)
	default:
		// Any text is allowed, but a usual one gets its usual spelling.
		text := r.Text(n)
		for _, choice := range choices {
			if textutil.SameName(text.Get(), choice) {
				text.Value = choice
			}
		}
		return text
	}
}

func (r Reader) listOfKind(n *document.Node, kind catalog.ValueKind) []catalog.Text {
	if kind == catalog.PhrasesValue {
		return r.List(n)
	}
	return r.names(n)
}

// severalChoices reads words in any order, as a list or with commas between them.
func (r Reader) severalChoices(n *document.Node, choices []string) *catalog.Text {
	listed := listFact(n, r.names(n))
	if listed == nil {
		return nil
	}
	words := strings.Split(strings.ToLower(strings.Join(listed.Value, ",")), ",")
	slices.Sort(words)
	return r.choose(n, &catalog.Text{Value: strings.Join(words, ","), At: listed.At, From: r.From}, choices...)
}
