package export

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"io"
	"slices"
)

// inertSVG returns a drawing that looks like an author's, and runs none of its scripts.
// The server sandboxes such a file with a header, which a static host does not send.
// A drawing within an image element is never run, so the new one holds the old in that way.
func inertSVG(drawing []byte) []byte {
	out := []byte(`<svg xmlns="http://www.w3.org/2000/svg"`)
	for _, attribute := range rootAttributes(drawing) {
		switch name := attribute.Name.Local; name {
		case "width", "height":
			out = appendAttribute(append(out, ' '), name, attribute.Value)
		case "viewBox":
			// Only its size counts, since the inner drawing moves its own origin.
			if box := bytes.Fields(bytes.ReplaceAll([]byte(attribute.Value), []byte(","), []byte(" "))); len(box) == 4 {
				out = appendAttribute(append(out, ' '), name, "0 0 "+string(box[2])+" "+string(box[3]))
			}
		}
	}
	out = append(out, `><image width="100%" height="100%" href="data:image/svg+xml;base64,`...)
	return append(base64.StdEncoding.AppendEncode(out, drawing), `"/></svg>`+"\n"...)
}

// rootAttributes returns the attributes of a document's first element that are in no namespace.
func rootAttributes(document []byte) []xml.Attr {
	decoder := xml.NewDecoder(bytes.NewReader(document))
	// A size is in ASCII whatever the encoding, and the entities that some editors declare do not matter.
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	for {
		token, err := decoder.Token()
		if err != nil {
			return nil
		}
		if root, ok := token.(xml.StartElement); ok {
			return slices.DeleteFunc(root.Attr, func(a xml.Attr) bool { return a.Name.Space != "" })
		}
	}
}
