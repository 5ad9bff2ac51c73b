package avro

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/internal/jsonvalue"
	"eventbook/catalog/schema/internal/textformat"
)

// Encode writes a payload in Avro's binary encoding. The library's encoder is not
// used, because it writes the entries of a map in a random order. A value that only
// breaks a logical type, such as a malformed UUID, is written as it is.
func (c *Codec) Encode(payload catalog.JSON) ([]byte, error) {
	n, _ := jsonvalue.Parse([]byte(payload))
	if n == nil {
		return nil, errors.New("it is not JSON")
	}
	w := binaryWriter{out: []byte{}}
	w.write(c.root, n)
	return w.out, w.err
}

type binaryWriter struct {
	out []byte
	err error
	// inDefault is set within a field's default, which has a form of its own.
	inDefault bool
}

func (w *binaryWriter) refuse(t *avroType) {
	if w.err == nil {
		w.err = fmt.Errorf("a value is missing or does not fit the type %s", t)
	}
}

func (w *binaryWriter) long(n int) { w.out = binary.AppendVarint(w.out, int64(n)) }

func (w *binaryWriter) text(text string) {
	w.long(len(text))
	w.out = append(w.out, text...)
}

func (w *binaryWriter) write(t *avroType, n *document.Node) {
	if check := (checker{defaultsEncoding: w.inDefault}); w.err != nil || !check.hasJSONType(t, n) {
		w.refuse(t)
		return
	}
	switch t.kind {
	case union:
		w.union(t, n)
	case record:
		w.record(t, n)
	case array, mapKind:
		w.collection(t, n)
	case boolean:
		if n.JSON() == "true" {
			w.out = append(w.out, 1)
		} else {
			w.out = append(w.out, 0)
		}
	case integer, long:
		w.integer(t, n)
	case float, double:
		w.float(t, n)
	case text:
		w.text(n.Text)
	case enum:
		index, known := t.index[n.Text]
		if !known {
			w.refuse(t)
		}
		w.long(index)
	case bytesKind, fixed:
		w.bytes(t, n)
	}
}

func (w *binaryWriter) union(t *avroType, n *document.Node) {
	check := checker{defaultsEncoding: w.inDefault}
	choices := check.unionCandidates(nil, t, n)
	if len(choices) == 0 {
		w.refuse(t)
		return
	}
	best := check.closestCandidate(unionValue{t, n}, choices)
	w.long(slices.Index(t.branches, best.branch))
	w.write(best.branch, best.value)
}

func (w *binaryWriter) record(t *avroType, n *document.Node) {
	for member := range n.Members() {
		if _, declared := t.index[member.Key]; !declared && !w.inDefault {
			w.refuse(t)
		}
	}
	for i := range t.fields {
		f := &t.fields[i]
		switch value := n.Get(f.name); {
		case value != nil:
			w.write(f.typ, value)
		case f.defaultValue() != nil:
			outer := w.inDefault
			w.inDefault = true
			w.write(f.typ, f.defaultValue())
			w.inDefault = outer
		default:
			w.write(f.typ, &document.Node{Type: document.Null})
		}
	}
}

// collection writes an array or a map as one block.
func (w *binaryWriter) collection(t *avroType, n *document.Node) {
	if len(n.Items) > 0 {
		w.long(len(n.Items))
	}
	for i := range n.Items {
		if t.kind == mapKind {
			w.text(n.Items[i].Key)
		}
		w.write(t.elem, &n.Items[i])
	}
	w.long(0)
}

func (w *binaryWriter) integer(t *avroType, n *document.Node) {
	value, ok := t.logical.count(n.Text)
	if n.Type == document.Number {
		value, ok = scaled(string(n.JSON()), 0)
	}
	if !ok || !value.IsInt64() || t.kind == integer && value.Int64() != int64(int32(value.Int64())) {
		w.refuse(t)
		return
	}
	w.out = binary.AppendVarint(w.out, value.Int64())
}

func (w *binaryWriter) float(t *avroType, n *document.Node) {
	value, err := strconv.ParseFloat(n.JSON().Plain(), 64)
	switch {
	case err != nil:
		w.refuse(t)
	case t.kind == float:
		w.out = binary.LittleEndian.AppendUint32(w.out, math.Float32bits(float32(value)))
	default:
		w.out = binary.LittleEndian.AppendUint64(w.out, math.Float64bits(value))
	}
}

// bytes reads each spelling of bytes that the checker accepts.
func (w *binaryWriter) bytes(t *avroType, n *document.Node) {
	var value []byte
	ok := true
	spelled := t.logical.decimal() && !w.inDefault && utf8.RuneCountInString(n.Text) != t.size && decimalPattern.MatchString(n.Text)
	switch {
	case n.Type == document.Number || spelled:
		value, ok = t.logical.decimalBytes(n.JSON().Plain(), t.size)
	case t.logical.name == "uuid" && !w.inDefault && textformat.IsUUID(n.Text):
		value, _ = hex.DecodeString(strings.ReplaceAll(n.Text, "-", ""))
	default:
		for _, r := range n.Text {
			value, ok = append(value, byte(r)), ok && r <= 0xFF
		}
	}
	if !ok || t.kind == fixed && len(value) != t.size {
		w.refuse(t)
	}
	if t.kind == bytesKind {
		w.long(len(value))
	}
	w.out = append(w.out, value...)
}

// scaled returns a number times a power of ten, if that is a whole number.
func scaled(number string, scale int) (*big.Int, bool) {
	// A large exponent would take minutes to multiply out.
	const maxExponentLength = 4
	if _, exponent, _ := strings.Cut(strings.ToLower(number), "e"); len(exponent) > maxExponentLength || scale > maxDecimalBytes {
		return nil, false
	}
	value, ok := new(big.Rat).SetString(number)
	if !ok {
		return nil, false
	}
	value.Mul(value, new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(scale)), nil)))
	return value.Num(), value.IsInt()
}

// decimalBytes returns a decimal in two's complement, in at least size bytes.
func (l logicalType) decimalBytes(number string, size int) ([]byte, bool) {
	scale := l.scale
	if l.name == "big-decimal" {
		_, fraction, _ := strings.Cut(number, ".")
		scale = len(fraction)
	}
	unscaled, ok := scaled(number, scale)
	if !ok {
		return nil, false
	}
	magnitude := unscaled
	if unscaled.Sign() < 0 {
		magnitude = new(big.Int).Not(unscaled)
	}
	size = max(size, magnitude.BitLen()/8+1)
	value := new(big.Int).Mod(unscaled, new(big.Int).Lsh(big.NewInt(1), uint(8*size))).FillBytes(make([]byte, size))
	if l.name == "big-decimal" {
		// It carries its own scale, after the length and the bytes of its digits.
		value = binary.AppendVarint(append(binary.AppendVarint(nil, int64(size)), value...), int64(scale))
	}
	return value, true
}

// count returns the number of days or parts of a second that a time in ISO 8601 stands for.
func (l logicalType) count(text string) (*big.Int, bool) {
	family, _, _ := strings.Cut(l.name, "-")
	unit := map[string]time.Duration{"date": 24 * time.Hour, "millis": time.Millisecond, "micros": time.Microsecond, "nanos": time.Nanosecond}[l.name[strings.LastIndexByte(l.name, '-')+1:]]
	for _, layout := range l.timeLayouts() {
		at, err := time.Parse(layout, text)
		if err != nil {
			continue
		}
		seconds := at.Unix()
		switch _, offset := at.Zone(); family {
		case "time":
			seconds = int64(at.Hour()*3600 + at.Minute()*60 + at.Second())
		case "local":
			seconds += int64(offset)
		}
		nanos := new(big.Int).Mul(big.NewInt(seconds), big.NewInt(int64(time.Second)))
		nanos.Add(nanos, big.NewInt(int64(at.Nanosecond())))
		return nanos.Div(nanos, big.NewInt(int64(unit))), true
	}
	return nil, false
}
