package document

import "eventbook/catalog"

// Secrets holds the scalars that are credentials only because of what refers to them, such
// as the default of a server's variable in another file. Each has the text to show in its place.
type Secrets map[catalog.Position]string

// ReferredSecrets follows the references of a contract's servers, bindings and
// parameters into other files, where parsing could not know them for what they are.
func ReferredSecrets(files Files, file *File) Secrets {
	r := credentialRemover{files: files, referred: Secrets{}, entered: map[enteredNode]bool{}}
	for ; file != nil; file = file.Next {
		if file.Root != nil {
			r.walk(file.Root, rootRegion(file.Path))
		}
	}
	return r.referred
}

// enteredNode is the target of a reference, with the region that refers to it. A file
// may be unpacked anew for each reference, so its nodes are known by where they stand.
type enteredNode struct {
	at  catalog.Position
	key string
	in  region
}

// walkReferred goes on at the target of a reference.
func (r *credentialRemover) walkReferred(n *Node, in region) {
	if r.files == nil || n.Ref() == nil || in == dataRegion {
		return
	}
	target := r.follow(n)
	if target == nil {
		return
	}
	if place := (enteredNode{target.Position(), target.Key, in}); !r.entered[place] {
		r.entered[place] = true
		r.walk(target, in)
	}
}

// Hide returns a node without the secrets. That is a copy if it has any.
func (s Secrets) Hide(n *Node) *Node {
	if n == nil || len(s) == 0 {
		return n
	}
	hidden := *n
	if text, secret := s[n.Position()]; secret && n.Type < Array {
		hidden.Type, hidden.Text = String, text
		return &hidden
	}
	result := n
	for i := range n.Items {
		if item := s.Hide(&n.Items[i]); item != &n.Items[i] {
			if result == n {
				hidden.Items, result = append([]Node(nil), n.Items...), &hidden
			}
			hidden.Items[i] = *item
		}
	}
	return result
}

// removeFrom takes the secrets out of a tree that has just been parsed.
func (s Secrets) removeFrom(n *Node) (removals []removal) {
	if n == nil || len(s) == 0 {
		return nil
	}
	if text, secret := s[n.Position()]; secret && n.Type < Array {
		removals = []removal{{node: n, value: n.Text, with: text}}
		n.Type, n.Text = String, text
	}
	for i := range n.Items {
		removals = append(removals, s.removeFrom(&n.Items[i])...)
	}
	return removals
}
