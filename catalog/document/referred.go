package document

import "eventbook/catalog"

// Secrets holds the scalars that are credentials only because of what refers to them, such
// as the default of a server's variable in another file. Each has the text to show in its place.
type Secrets map[catalog.Position]string

// ReferredSecrets follows the references of a contract's servers, bindings and
// parameters into other files, where parsing could not know them for what they are.
func ReferredSecrets(files Files, file *File) Secrets {
	finder := NewSecretFinder(files)
	for ; file != nil; file = file.Next {
		finder.search(file.Root, rootRegion(file.Path))
	}
	return finder.Secrets
}

// SecretFinder finds what ReferredSecrets does, but piece by piece. A reader
// thus opens no file for the sake of a reference that it would not follow itself.
type SecretFinder struct {
	// Secrets holds all that has been found so far.
	Secrets
	remover  credentialRemover
	searched map[*Node]bool
}

// NewSecretFinder returns a finder that has found nothing yet.
func NewSecretFinder(files Files) *SecretFinder {
	secrets := Secrets{}
	return &SecretFinder{
		Secrets:  secrets,
		remover:  credentialRemover{files: files, referred: secrets, entered: map[enteredNode]bool{}},
		searched: map[*Node]bool{},
	}
}

// SearchConnection adds the secrets of a server, a binding or a security scheme.
func (f *SecretFinder) SearchConnection(n *Node) { f.search(n, connectionRegion) }

// SearchAddress adds the secrets among the parameters of a channel, which has that key.
func (f *SecretFinder) SearchAddress(channel *Node, key string) {
	f.remover.hideQueryParameters(channel, key)
}

func (f *SecretFinder) search(n *Node, in region) {
	if n != nil && !f.searched[n] {
		f.searched[n] = true
		f.remover.walk(n, in)
	}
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
