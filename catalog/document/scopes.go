package document

import (
	"maps"
	"net/url"
	"slices"
	"strings"
)

// scopes holds what JSON Schema's $id and $anchor say about a file.
type scopes struct {
	// ids maps each absolute id, without a fragment, to its schema.
	ids map[string]*Node
	// anchors maps the plain-name fragments of each resource to their schemas.
	anchors map[anchor]*Node
	// resources maps a $ref to the nearest enclosing schema that has an id.
	resources map[*Node]resource
}

type anchor struct {
	resource *Node
	name     string
}

type resource struct {
	root *Node
	base *url.URL
}

func isIDKey(key string) bool {
	return key == "$id" || key == "$anchor" || key == "$dynamicAnchor" || key == "$schema"
}

// IDs returns the absolute ids that the file's schemas declare.
func (f *File) IDs() []string { return slices.Sorted(maps.Keys(f.idScopes().ids)) }

func (f *File) idScopes() *scopes {
	return f.scopes.Get(func() *scopes {
		if !f.hasIDs || f.Root == nil {
			return &scopes{}
		}
		found := &scopes{map[string]*Node{}, map[anchor]*Node{}, map[*Node]resource{}}
		idKey := "$id"
		if dialect := f.Root.Get("$schema").Str(); strings.Contains(dialect, "draft-04") && f.Root.Get(idKey) == nil {
			idKey = "id"
		}
		found.walk(f.Root, resource{root: f.Root, base: &url.URL{}}, idKey)
		return found
	})
}

func (s *scopes) walk(n *Node, within resource, idKey string) {
	if id := n.Get(idKey); id.Kind() == String {
		within = s.declare(n, id.Text, within)
	}
	for i := range n.Items {
		member := &n.Items[i]
		switch {
		case member.Type == String && (member.Key == "$anchor" || member.Key == "$dynamicAnchor"):
			s.anchors[anchor{within.root, member.Text}] = n
		case member.Type == String && (member.Key == "$ref" || member.Key == "$dynamicRef"):
			s.resources[member] = within
		case member.Type >= Array && member.Key != "examples" && member.Key != "example":
			s.walk(member, within, idKey)
		}
	}
}

func (s *scopes) declare(n *Node, id string, within resource) resource {
	if name, isAnchor := strings.CutPrefix(id, "#"); isAnchor {
		s.anchors[anchor{within.root, name}] = n
		return within
	}
	base, err := within.base.Parse(strings.TrimSuffix(id, "#"))
	if err != nil {
		return within
	}
	if _, taken := s.ids[idText(base)]; !taken {
		s.ids[idText(base)] = n
	}
	return resource{root: n, base: base}
}

func idText(address *url.URL) string {
	bare := *address
	bare.Fragment, bare.RawFragment = "", ""
	return bare.String()
}
