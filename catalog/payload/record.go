package payload

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog"
	"eventbook/catalog/internal/jsonvalue"
	"eventbook/catalog/internal/member"
	"eventbook/catalog/schema/avro"
	"eventbook/catalog/schema/wire"
)

// recordStart is how kcat -J begins each record.
const recordStart = `{"topic":`

// keyMember holds a record's key.
const keyMember = "key"

// kafkaRecord is a record as kcat -J writes it. Its strings hold the record's bytes
// as they are, and so need not be UTF-8.
type kafkaRecord struct {
	Partition jsontext.Value `json:"partition"`
	Offset    jsontext.Value `json:"offset"`
	// Headers is a list of names and values by turns. Early versions of kcat wrote an object.
	Headers jsontext.Value `json:"headers"`
	Key     jsontext.Value `json:"key"`
	Payload jsontext.Value `json:"payload"`
}

// recordIn returns the record that a text holds, if it is one. Object is its members, or nil if it is not strict JSON.
func (c *Checker) recordIn(text catalog.JSON, object member.Object) (record kafkaRecord, ok bool) {
	if object != nil && object.Get("offset") == "" || object == nil && !strings.HasPrefix(string(text), recordStart) {
		return record, false
	}
	// A payload may be about a record, as a dead letter is. Only kcat adds tstype.
	if root := c.payload.root; c.encoding() == JSON && root.Declares("partition") && root.Declares("offset") && (object.Get("tstype") == "" || root.Declares("tstype")) {
		return record, false
	}
	err := json.Unmarshal([]byte(text), &record, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	return record, err == nil && record.Partition != nil && record.Offset != nil && record.Payload != nil
}

func (c *Checker) checkRecord(ctx context.Context, record kafkaRecord) Result {
	var result Result
	switch headers := c.recordHeaders(record.Headers); record.Payload.Kind() {
	case 'n':
		result = c.checkTombstone(record)
	case '"':
		result = c.checkRecordBytes(ctx, headers, unquoteBytes(record.Payload))
	default:
		// kcat has decoded it, as it does with -s avro.
		result = c.checkText(ctx, headers, catalog.JSON(record.Payload))
	}
	held := c
	if result.Named != nil {
		held = result.Named.checker
	}
	result.Form = WithHeaders
	result.Violations = append(member.PrefixPaths(keyMember, held.checkKey(ctx, record.Key)), result.Violations...)
	return result
}

func (c *Checker) checkRecordBytes(ctx context.Context, headers catalog.JSON, data []byte) Result {
	if _, _, singleObject := avro.CutSingleObject(data); c.encoding() == JSON && !singleObject {
		return c.checkText(ctx, headers, catalog.JSON(data))
	}
	return c.checkFramed(ctx, headers, data)
}

// checkTombstone accepts a record without a payload where it deletes its key.
func (c *Checker) checkTombstone(record kafkaRecord) Result {
	compacts := func(there *catalog.Contract) bool { return strings.Contains(there.Retention.Cleanup.Get(), "compact") }
	if slices.ContainsFunc(c.Event.Contracts(), compacts) && hasValue(record.Key) {
		return Result{}
	}
	message := "The record has no payload. That is allowed only with a key, on a topic that the contract says is compacted."
	return Result{Violations: []catalog.Violation{{Path: PayloadMember, Rule: "required", Message: message}}}
}

func hasValue(value jsontext.Value) bool { return len(value) > 0 && value.Kind() != 'n' }

// recordHeaders returns headers as an object. Of those with one name the last counts, as in Kafka's clients.
func (c *Checker) recordHeaders(listed jsontext.Value) catalog.JSON {
	// The value has been parsed before, so its tokens can only come to an end.
	decoder := jsontext.NewDecoder(strings.NewReader(string(listed)), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	headers, positions := member.Object{}, map[string]int{}
	for _, err := decoder.ReadToken(); err == nil && decoder.PeekKind() == '"'; {
		token, _ := decoder.ReadToken()
		name := token.String()
		var value jsontext.Value
		if value, err = decoder.ReadValue(); !hasValue(value) {
			continue
		}
		at, repeated := positions[name]
		if !repeated {
			at, positions[name] = len(headers), len(headers)
			headers = append(headers, member.Object{{Name: name}}...)
		}
		headers[at].Value = catalog.JSON(value)
		if value.Kind() == '"' {
			headers[at].Value = fromText(unquoteBytes(value), c.headerType(name))
		}
	}
	return headers.JSON()
}

func (c *Checker) headerType(name string) *catalog.Type {
	if c.Event.Message.Headers != nil {
		if field := c.Event.Message.Headers.Root().Field(name); field != nil {
			return field.Type
		}
	}
	return nil
}

// fromText returns the value of a header or a key. On the wire it is text, even where its type is a number or an object.
func fromText(text []byte, t *catalog.Type) catalog.JSON {
	textual := t == nil || t.Kind == catalog.KindAny || t.Kind == catalog.KindString ||
		slices.ContainsFunc(t.Variants, func(v *catalog.Type) bool { return v.Kind == catalog.KindString })
	if !textual && jsontext.Value(text).IsValid() {
		return catalog.JSON(text)
	}
	return jsonvalue.Quote(strings.ToValidUTF8(string(text), "\uFFFD"))
}

func (c *Checker) checkKey(ctx context.Context, key jsontext.Value) []catalog.Violation {
	schema, err := c.key()
	switch {
	case err != nil:
		return uncheckedResult("The key cannot be checked: " + err.Error() + ".").Violations
	case schema == nil:
		return nil
	case !hasValue(key) && schema.check(ctx, "null") != nil:
		return []catalog.Violation{{Rule: "required", Message: "The record has no key, but the contract describes one."}}
	case !hasValue(key):
		return nil
	case key.Kind() != '"':
		return schema.check(ctx, catalog.JSON(key))
	}
	// A key has a serializer of its own, so its bytes tell how it is written.
	data := unquoteBytes(key)
	format := c.Event.KeySource().Schema.Format()
	frame, unframed := cutConfluentFrame(data, format)
	isNumber := schema.root.Kind == catalog.KindInteger || schema.root.Kind == catalog.KindNumber
	switch {
	case isNumber && (len(data) == 4 || len(data) == 8) && !jsontext.Value(data).IsValid():
		return uncheckedResult("The key may be a number in binary, which is not checked. kcat decodes it with -s key=q or -s key=i.").Violations
	case unframed == nil && format == catalog.JSONSchema:
		return schema.check(ctx, catalog.JSON(frame.body))
	case unframed == nil:
		_, violations := schema.decode(frame.body)
		return violations
	case format != catalog.JSONSchema && schema.root.Kind == catalog.KindObject && !jsontext.Value(data).IsValid():
		_, violations := schema.decode(data)
		return violations
	case !utf8.Valid(data):
		return wire.Fault("", wire.NotUTF8)
	}
	return schema.check(ctx, fromText(data, schema.root))
}

// unquoteBytes returns what a JSON string holds, and keeps the bytes that are not UTF-8.
func unquoteBytes(quoted jsontext.Value) []byte {
	text := quoted[1 : len(quoted)-1]
	data, run := make([]byte, 0, len(text)), make([]byte, 0, len(quoted))
	for len(text) > 0 {
		// Escapes are ASCII, so a run of UTF-8 never ends within one.
		end := 0
		for end < len(text) {
			r, size := utf8.DecodeRune(text[end:])
			if r == utf8.RuneError && size == 1 {
				break
			}
			end += size
		}
		run = append(append(append(run[:0], '"'), text[:end]...), '"')
		data, _ = jsontext.AppendUnquote(data, run)
		if end < len(text) {
			data = append(data, text[end])
			end++
		}
		text = text[end:]
	}
	return data
}
