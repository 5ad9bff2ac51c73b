package document

import (
	"math/big"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog"
)

// JSON returns the node as compact JSON, with keys in order and numbers digit
// for digit. It follows no references. A nil node gives no value.
func (n *Node) JSON() catalog.JSON {
	if n == nil {
		return ""
	}
	buffer := jsonBuffers.Get().(*[]byte)
	defer jsonBuffers.Put(buffer)
	*buffer = n.AppendJSON((*buffer)[:0])
	return catalog.JSON(*buffer)
}

var jsonBuffers = sync.Pool{New: func() any { return new([]byte) }}

// AppendJSON appends what JSON returns.
func (n *Node) AppendJSON(out []byte) []byte {
	switch n.Kind() {
	case Bool:
		return strconv.AppendBool(out, n.True())
	case Number:
		number, _ := jsonNumber(n.Text)
		return append(out, number...)
	case String:
		out, _ = jsontext.AppendQuote(out, n.Text)
		return out
	case Array:
		return append(n.appendItems(append(out, '[')), ']')
	case Object:
		return append(n.appendItems(append(out, '{')), '}')
	default:
		return append(out, "null"...)
	}
}

func (n *Node) appendItems(out []byte) []byte {
	for i := range n.Items {
		if i > 0 {
			out = append(out, ',')
		}
		if n.Type == Object {
			out, _ = jsontext.AppendQuote(out, n.Items[i].Key)
			out = append(out, ':')
		}
		out = n.Items[i].AppendJSON(out)
	}
	return out
}

// jsonNumber respells a number of YAML 1.2's core schema (+1, .5, 007, 0x1F)
// as JSON. It reports false for anything else, such as 1_000 or .inf.
func jsonNumber(text string) (string, bool) {
	if strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0o") {
		integer, ok := new(big.Int).SetString(text, 0)
		return integer.String(), ok && !strings.Contains(text, "_")
	}
	if strings.Trim(text, "+-.0123456789eE") != "" || !strings.ContainsAny(text, "0123456789") {
		return "", false
	}
	sign := ""
	if strings.HasPrefix(text, "-") {
		sign = "-"
	}
	digits := strings.TrimLeft(text, "+-0")
	if digits == "" || digits[0] > '9' || digits[0] == '.' {
		digits = "0" + digits
	}
	digits = strings.TrimSuffix(strings.Replace(strings.Replace(digits, ".e", "e", 1), ".E", "E", 1), ".")
	return sign + digits, jsontext.Value(digits).IsValid()
}
