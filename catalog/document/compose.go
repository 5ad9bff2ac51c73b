package document

// Composer makes nodes for a reader that spells out a schema which its file
// only implies. Each node has the position of the node that it is made from.
type Composer struct{ From *Node }

func (c Composer) node(key string, kind Kind) Node {
	return Node{Key: key, Type: kind, File: c.From.File, Line: c.From.Line, Column: c.From.Column}
}

// Scalar returns a string, a number or a boolean. The key is "" for an item of a list.
func (c Composer) Scalar(key string, kind Kind, text string) Node {
	n := c.node(key, kind)
	n.Text = text
	return n
}

// Strings returns a list of strings.
func (c Composer) Strings(key string, texts ...string) Node {
	n := c.node(key, Array)
	for _, text := range texts {
		n.Items = append(n.Items, c.Scalar("", String, text))
	}
	return n
}

// Object returns a mapping. Its members must have distinct keys.
func (c Composer) Object(key string, members ...Node) Node {
	n := c.node(key, Object)
	n.Items = members
	return n
}

// ObjectSchema returns the JSON Schema of an object with some properties.
func (c Composer) ObjectSchema(properties []Node, required []string) *Node {
	members := []Node{c.Scalar("type", String, "object"), c.Object("properties", properties...)}
	if len(required) > 0 {
		members = append(members, c.Strings("required", required...))
	}
	return new(c.Object("", members...))
}
