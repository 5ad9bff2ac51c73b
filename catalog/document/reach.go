package document

import (
	"iter"
	"net/url"
	"slices"
	"strings"

	"eventbook/catalog"
)

// ExternalRefs yields the references in and below a node that may lead to another file.
func (n *Node) ExternalRefs() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.yieldExternalRefs(yield) }
}

func (n *Node) yieldExternalRefs(yield func(*Node) bool) bool {
	if n == nil {
		return true
	}
	if ref := n.Ref(); ref != nil && !strings.HasPrefix(ref.Text, "#") && !yield(ref) {
		return false
	}
	for i := range n.Items {
		if n.Items[i].Type >= Array && !n.Items[i].yieldExternalRefs(yield) {
			return false
		}
	}
	return true
}

// FilesReached opens and lists the files that a file's references lead to, directly or through others.
func FilesReached(files Files, file *File) (paths []string) {
	seen := map[string]bool{file.Path: true}
	for queue := []*File{file}; len(queue) > 0; queue = queue[1:] {
		for _, ref := range Derived(queue[0], oneRefPerAddress) {
			if root, _ := Locate(files, ref, new(catalog.Findings)); root != nil && !seen[root.File.Path] {
				seen[root.File.Path] = true
				queue, paths = append(queue, root.File), append(paths, root.File.Path)
			}
		}
	}
	return paths
}

type distinctRefs []*Node

// oneRefPerAddress returns a file's references to others, without those that differ only in their fragment.
func oneRefPerAddress(file *File) distinctRefs {
	type target struct {
		base    *url.URL
		address string
	}
	seen := map[target]bool{}
	return slices.DeleteFunc(slices.AppendSeq(mappedSubtypes(file.Root), file.Root.ExternalRefs()), func(ref *Node) bool {
		address, _, _ := strings.Cut(ref.Text, "#")
		if strings.Contains(address, "://") {
			// Whether a URL leads to a file can depend on its fragment. See fileOnForge.
			address = ref.Text
		}
		to := target{file.idScopes().resources[ref].base, address}
		repeated := seen[to]
		seen[to] = true
		return repeated
	})
}

// mappedSubtypes returns the references by which a schema's discriminator names its subtypes.
func mappedSubtypes(schema *Node) []*Node {
	return slices.DeleteFunc(slices.Collect(schema.Get("discriminator").Get("mapping").Members()), func(n *Node) bool { return n.Kind() != String })
}
