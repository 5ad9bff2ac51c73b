package document

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"

	"eventbook/catalog"
)

// MaxRefChain is the most references that may lead one to the next.
const MaxRefChain = 100

// Follow returns what a node stands for: itself, or the end of its chain of
// references. When that leads nowhere, it returns nil and adds a finding.
func Follow(files Files, n *Node, findings *catalog.Findings) *Node {
	if n.Ref() == nil {
		return n
	}
	budget := MaxRefChain
	return resolver{files, findings, &budget}.follow(n)
}

// Resolve follows one reference, given the node that holds its text. The
// result may be a reference again.
func Resolve(files Files, ref *Node, findings *catalog.Findings) *Node {
	budget := MaxRefChain
	return resolver{files, findings, &budget}.resolve(ref)
}

// Locate returns the root of what a reference names, and its decoded fragment,
// for formats that give fragments a meaning of their own.
func Locate(files Files, ref *Node, findings *catalog.Findings) (root *Node, fragment string) {
	address, fragment, _ := strings.Cut(strings.TrimSpace(ref.Text), "#")
	within, scoped := ref.File.idScopes().resources[ref]
	if !scoped {
		within = resource{root: ref.File.Root}
	}
	if address == "" {
		return within.root, unescape(fragment)
	}
	return locate(files, ref, cmp.Or(within.base, &url.URL{}), address, findings), unescape(fragment)
}

// Pointer returns the node that a JSON Pointer names, or nil. It follows no references.
func (n *Node) Pointer(pointer string) *Node {
	for _, step := range pointerSteps(pointer) {
		n = n.child(step)
	}
	return n
}

func (n *Node) child(step string) *Node {
	if n.Kind() != Array {
		return n.Get(step)
	}
	if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(n.Items) {
		return &n.Items[i]
	}
	return nil
}

func pointerSteps(pointer string) []string {
	if pointer == "" || pointer == "/" {
		return nil
	}
	parts := strings.Split(strings.TrimPrefix(pointer, "/"), "/")
	for i, part := range parts {
		parts[i] = strings.ReplaceAll(strings.ReplaceAll(part, "~1", "/"), "~0", "~")
	}
	return parts
}

func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

type resolver struct {
	files    Files
	findings *catalog.Findings
	budget   *int
}

func (r resolver) follow(n *Node) *Node {
	for first := n.Ref(); n.Ref() != nil; n = r.resolve(n.Ref()) {
		if *r.budget--; *r.budget < 0 {
			r.findings.Add(catalog.Errorf(catalog.RuleReference, first.Position(),
				"The reference %q goes round in a circle, or through more than %d others.", first.Text, MaxRefChain))
			return nil
		}
	}
	return n
}

func (r resolver) resolve(ref *Node) *Node {
	root, fragment := Locate(r.files, ref, r.findings)
	if root == nil {
		return nil
	}
	if named := root.File.idScopes().anchors[anchor{root, fragment}]; named != nil {
		return named
	}
	// An AsyncAPI document points from its own root, even within a schema that has an id.
	if path := pointerSteps(fragment); root != root.File.Root && len(path) > 0 && root.child(path[0]) == nil {
		root = root.File.Root
	}
	return r.descend(ref, root, fragment)
}

// descend walks a pointer, through any references that lie on its way.
func (r resolver) descend(ref, n *Node, pointer string) *Node {
	for _, step := range pointerSteps(pointer) {
		if n.child(step) == nil && n.Ref() != nil {
			if n = r.follow(n); n == nil {
				return nil
			}
		}
		if n.child(step) == nil {
			r.findings.Add(missingStep(ref, n, step))
			return nil
		}
		n = n.child(step)
	}
	return n
}

func missingStep(ref, parent *Node, step string) catalog.Finding {
	finding := catalog.Errorf(catalog.RuleReference, ref.Position(),
		"The reference %q leads nowhere: there is no %q.", ref.Text, step)
	const maxSuggestions = 500
	var keys []string
	for member := range parent.Members() {
		if keys = append(keys, member.Key); len(keys) == maxSuggestions {
			break
		}
	}
	if near := catalog.NearestName(step, keys); near != "" {
		return finding.WithFix("Did you mean %q?", near)
	}
	return finding
}
