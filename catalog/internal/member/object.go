// Package member reads and replaces the members of JSON objects, and leaves
// all other text as it is.
package member

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog"
	"eventbook/catalog/internal/cloudevents"
	"eventbook/catalog/internal/jsonvalue"
)

// Object is the members of a JSON object, in order. It is nil for any other value.
type Object []cloudevents.Member

// Splitter splits values one after another, and reuses its buffers.
type Splitter struct {
	decoder jsontext.Decoder
	text    strings.Reader
}

// ErrTrailing is the cause of the syntax error for text after the value.
var ErrTrailing = errors.New("more text follows the value")

// Split returns the members of one JSON value. Its error may quote the text.
func (s *Splitter) Split(value catalog.JSON) (object Object, err error) {
	s.text.Reset(string(value))
	s.decoder.Reset(&s.text)
	if s.decoder.PeekKind() == '{' {
		object, err = s.members(value)
	} else {
		_, err = s.decoder.ReadValue()
	}
	if err != nil {
		return nil, err
	}
	if rest := strings.TrimLeft(string(value[s.decoder.InputOffset():]), " \t\r\n"); rest != "" {
		return nil, &jsontext.SyntacticError{ByteOffset: int64(len(value) - len(rest)), Err: ErrTrailing}
	}
	return object, nil
}

func (s *Splitter) members(value catalog.JSON) (Object, error) {
	const usual = 10
	object := make(Object, 0, usual)
	if _, err := s.decoder.ReadToken(); err != nil {
		return nil, err
	}
	for {
		token, err := s.decoder.ReadToken()
		if err != nil || token.Kind() == '}' {
			return object, err
		}
		name := token.String()
		raw, err := s.decoder.ReadValue()
		if err != nil {
			return nil, err
		}
		end := int(s.decoder.InputOffset())
		object = append(object, cloudevents.Member{Name: name, Value: value[end-len(raw) : end]})
	}
}

// IsUnexpectedEnd reports whether Split failed because the text stops too early.
func IsUnexpectedEnd(err error) bool {
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

// Of returns the members of a value, or nil if it is not an object.
func Of(value catalog.JSON) Object {
	if !strings.HasPrefix(string(value), "{") {
		return nil
	}
	object, _ := new(Splitter).Split(value)
	return object
}

func (o Object) index(name string) int {
	return slices.IndexFunc(o, func(m cloudevents.Member) bool { return m.Name == name })
}

// Get returns a member's value, or none.
func (o Object) Get(name string) catalog.JSON {
	if i := o.index(name); i >= 0 {
		return o[i].Value
	}
	return ""
}

// With returns the object with a member replaced or added. No value removes it.
func (o Object) With(name string, value catalog.JSON) Object {
	o = slices.Clone(o)
	switch i := o.index(name); {
	case i >= 0 && value == "":
		return slices.Delete(o, i, i+1)
	case i >= 0:
		o[i].Value = value
	case value != "":
		o = append(o, cloudevents.Member{Name: name, Value: value})
	}
	return o
}

// JSON returns the object as text.
func (o Object) JSON() catalog.JSON {
	members := make([]string, len(o))
	for i, m := range o {
		members[i] = jsonvalue.Member(m.Name, m.Value)
	}
	return jsonvalue.Object(members...)
}
