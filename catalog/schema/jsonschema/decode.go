package jsonschema

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog/document"
)

// payloadError is an error whose text may be shown, since it quotes nothing.
type payloadError string

func (f payloadError) Error() string { return string(f) }

// The most that a decoder keeps for the next payload.
const (
	maxSpareBytes   = 16 << 10
	maxSpareObjects = 64
	maxSpareMembers = 64
)

// payloadDecoder reads payloads one after another. It uses its maps again, so a
// value holds only until the next is read.
type payloadDecoder struct {
	tokens jsontext.Decoder
	input  bytes.Buffer
	// text is the payload, of which most strings in the value are parts. The tokens are read from its copy.
	text   string
	copied []byte
	// objects are the maps that are kept, and used counts those that the value holds.
	objects []map[string]any
	used    int
}

// decode reads one JSON value with its numbers digit for digit, and within the
// limits that keep validation cheap.
func (d *payloadDecoder) decode(payload string) (any, error) {
	d.text, d.copied = payload, append(d.copied[:0], payload...)
	d.input = *bytes.NewBuffer(d.copied)
	// A map shows a repeated key at no cost.
	d.tokens.Reset(&d.input, jsontext.AllowDuplicateNames(true))
	value, err := d.value()
	if err == nil {
		if _, err = d.tokens.ReadToken(); errors.Is(err, io.EOF) {
			return value, nil
		}
	}
	if fault, ours := errors.AsType[payloadError](err); ours {
		return nil, fault
	}
	return nil, payloadError(fmt.Sprintf("This is not one JSON value: it goes wrong after byte %d.", d.tokens.InputOffset()))
}

// forget lets go of the last payload, which may be personal.
func (d *payloadDecoder) forget() {
	for i, object := range d.objects[:d.used] {
		if len(object) > maxSpareMembers {
			d.objects[i] = map[string]any{}
		} else {
			clear(object)
		}
	}
	if clear(d.copied); len(d.copied) > maxSpareBytes {
		d.copied = nil
	}
	d.input, d.text, d.used = bytes.Buffer{}, "", 0
	d.tokens.Reset(&d.input)
}

func (d *payloadDecoder) value() (any, error) {
	switch kind := d.tokens.PeekKind(); kind {
	case '{', '[':
		if _, err := d.tokens.ReadToken(); err != nil {
			return nil, err
		}
		if d.tokens.StackDepth() > document.MaxDepth {
			return nil, payloadError(fmt.Sprintf("Values are nested deeper than the limit of %d levels.", document.MaxDepth))
		}
		if kind == '[' {
			return d.items()
		}
		return d.members()
	case '"':
		return d.string()
	case '0':
		number, err := d.scalar()
		if err == nil && !isWithinMagnitude(number) {
			err = payloadError(fmt.Sprintf("A number has more than the limit of %d digits.", maxMagnitude))
		}
		return json.Number(number), err
	case 't', 'f':
		_, err := d.scalar()
		return kind == 't', err
	}
	_, err := d.scalar()
	return nil, err
}

// scalar returns the next value as it is written.
func (d *payloadDecoder) scalar() (string, error) {
	raw, err := d.tokens.ReadValue()
	if err != nil {
		return "", err
	}
	end := int(d.tokens.InputOffset())
	return d.text[end-len(raw) : end], nil
}

func (d *payloadDecoder) string() (string, error) {
	quoted, err := d.scalar()
	if err != nil {
		return "", err
	}
	if strings.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1], nil
	}
	text, err := jsontext.AppendUnquote(nil, quoted)
	return string(text), err
}

func (d *payloadDecoder) items() (any, error) {
	const usualItems = 4
	items := make([]any, 0, usualItems)
	for d.tokens.PeekKind() != ']' {
		item, err := d.value()
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	_, err := d.tokens.ReadToken()
	return items, err
}

func (d *payloadDecoder) members() (any, error) {
	members := d.emptyObject()
	for d.tokens.PeekKind() != '}' {
		// In this place the tokenizer accepts nothing but a string.
		name, err := d.string()
		if err != nil {
			return nil, err
		}
		before := len(members)
		if members[name], err = d.value(); err != nil {
			return nil, err
		}
		if len(members) == before {
			return nil, payloadError("The payload repeats a key.")
		}
	}
	_, err := d.tokens.ReadToken()
	return members, err
}

func (d *payloadDecoder) emptyObject() map[string]any {
	if d.used == maxSpareObjects {
		return map[string]any{}
	}
	if d.used == len(d.objects) {
		d.objects = append(d.objects, map[string]any{})
	}
	d.used++
	return d.objects[d.used-1]
}
