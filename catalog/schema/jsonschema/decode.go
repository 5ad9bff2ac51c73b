package jsonschema

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog/document"
)

// payloadError is an error whose text may be shown, since it quotes nothing.
type payloadError string

func (f payloadError) Error() string { return string(f) }

// decode reads one JSON value with its numbers digit for digit, and within the
// limits that keep validation cheap.
func decode(payload []byte) (any, error) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(payload), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	value, err := decodeValue(decoder)
	if err == nil {
		if _, err = decoder.ReadToken(); errors.Is(err, io.EOF) {
			return value, nil
		}
	}
	if fault, ours := errors.AsType[payloadError](err); ours {
		return nil, fault
	}
	return nil, payloadError(fmt.Sprintf("This is not one JSON value: it goes wrong after byte %d.", decoder.InputOffset()))
}

func decodeValue(decoder *jsontext.Decoder) (any, error) {
	token, err := decoder.ReadToken()
	if err != nil {
		return nil, err
	}
	if decoder.StackDepth() > document.MaxDepth {
		return nil, payloadError(fmt.Sprintf("Values are nested deeper than the limit of %d levels.", document.MaxDepth))
	}
	switch token.Kind() {
	case '"':
		return token.String(), nil
	case 't', 'f':
		return token.Bool(), nil
	case '0':
		if number := token.String(); isWithinMagnitude(number) {
			return json.Number(number), nil
		}
		return nil, payloadError(fmt.Sprintf("A number has more than the limit of %d digits.", maxMagnitude))
	case '[':
		return decodeItems(decoder)
	case '{':
		return decodeMembers(decoder)
	}
	return nil, nil
}

func decodeItems(decoder *jsontext.Decoder) (any, error) {
	items := []any{}
	for decoder.PeekKind() != ']' {
		item, err := decodeValue(decoder)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	_, err := decoder.ReadToken()
	return items, err
}

func decodeMembers(decoder *jsontext.Decoder) (any, error) {
	members := map[string]any{}
	for {
		token, err := decoder.ReadToken()
		if err != nil || token.Kind() == '}' {
			return members, err
		}
		name := token.String()
		if members[name], err = decodeValue(decoder); err != nil {
			return nil, err
		}
	}
}
