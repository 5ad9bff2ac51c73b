package document

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/support/memo"
	"eventbook/catalog/support/redact"
)

// RemoveCredentials takes the credentials out of a file that has just been
// parsed, and out of the documents that follow it. No reader then sees them,
// however they were quoted or escaped, and every position stays true.
func (f *File) RemoveCredentials() {
	if len(removeCredentials(f)) == 0 {
		return
	}
	// What was derived while the file was recognised still holds them.
	for ; f != nil; f = f.Next {
		f.derived = memo.Map[reflect.Type, any]{}
	}
}

// removal is a node that held a credential.
type removal struct {
	node *Node
	mode redact.Mode
	// value is set if the node's whole value was the secret, as only its key showed.
	value string
	// with replaces the value, unless that is simply hidden.
	with string
}

func removeCredentials(f *File) []removal {
	var r credentialRemover
	for ; f != nil; f = f.Next {
		if f.Root != nil {
			r.walk(f.Root, rootRegion(f.Path))
			r.hideAnchors(f)
		}
		for i := range f.Findings {
			f.Findings[i].Message = redact.Text(f.Findings[i].Message, redact.Strict)
		}
	}
	return r.removals
}

// region is a part of a file, by how likely it is to hold real credentials.
type region int

const (
	generalRegion region = iota
	// connectionRegion is a server, a binding, a security scheme or the configuration.
	connectionRegion
	// dataRegion is a schema or an example, where a key such as servers or password is the author's own.
	dataRegion
)

func rootRegion(name string) region {
	if catalog.IsConfigFile(name) {
		return connectionRegion
	}
	return generalRegion
}

// enter returns the region of a node that stands in this one.
func (r region) enter(n *Node) region {
	if r != generalRegion || n.Type < Array {
		return r
	}
	switch n.Key {
	case "payload", "headers", "schemas", "properties", "fields", "examples", "definitions", "$defs":
		return dataRegion
	case "servers", "serverVariables", "bindings", "serverBindings", "channelBindings", "operationBindings", "messageBindings", "securitySchemes":
		return connectionRegion
	case "security":
		// AsyncAPI 3 lists the schemes themselves. Other formats list their names, with scopes.
		if slices.ContainsFunc(n.Items, func(item Node) bool { return item.Ref() != nil || item.Get("type").Kind() == String }) {
			return connectionRegion
		}
	}
	// A server may stand in a file of its own.
	if n.Get("protocol") != nil && (n.Get("host") != nil || n.Get("url") != nil) {
		return connectionRegion
	}
	return generalRegion
}

// credentialRemover changes the nodes of one file. If it has files, it follows
// references into them instead, changes nothing, and notes what it finds in referred.
type credentialRemover struct {
	removals []removal

	files    Files
	referred Secrets
	entered  map[enteredNode]bool
}

func (r *credentialRemover) walk(n *Node, in region) {
	in = in.enter(n)
	// A pattern describes texts, and would match other ones if it were changed.
	if n.Type == String && n.Key != "pattern" {
		mode := redact.Prose
		if in == connectionRegion && n.Key != "description" {
			mode = redact.Strict
		}
		if text := redact.Text(n.Text, mode); text != n.Text {
			r.replace(removal{node: n, mode: mode}, text)
		}
	}
	r.walkReferred(n, in)
	if in == generalRegion {
		r.redactEmbedded(n)
		r.hideQueryParameters(n, n.Key)
	}
	if in == connectionRegion {
		r.hideNamedSecrets(n)
	} else if in == generalRegion && n.Type == String && strings.HasPrefix(n.Key, "x-") && redact.IsSecretName(n.Key) {
		r.hide(n)
	}
	for i := range n.Items {
		r.redactKey(n, i)
		r.walk(&n.Items[i], in)
	}
}

// replace gives a scalar another text.
func (r *credentialRemover) replace(found removal, text string) {
	if r.files != nil {
		r.referred[found.node.Position()] = text
		return
	}
	found.node.Type, found.node.Text = String, text
	r.removals = append(r.removals, found)
}

// redactEmbedded covers a document that stands in another as text, as in a Backstage
// entity. It gets no path, so that one which stands in it in turn is left alone.
func (r *credentialRemover) redactEmbedded(n *Node) {
	if n.Type != String || n.Key != "definition" || n.File.Path == "" || !strings.Contains(n.Text, "servers") && !strings.Contains(n.Text, "indings") {
		return
	}
	if text, parsed := Redact("", []byte(n.Text)).Content(); parsed && string(text) != n.Text {
		r.replace(removal{node: n}, string(text))
	}
}

// hideQueryParameters hides the values of a channel's parameter that stands for a credential, as in /feed?token={key}.
func (r *credentialRemover) hideQueryParameters(channel *Node, key string) {
	if channel.Kind() != Object {
		return
	}
	_, query, found := strings.Cut(cmp.Or(r.follow(channel.Get("address")).Str(), key), "?")
	if !found {
		return
	}
	for _, name := range redact.SecretVariables("?" + query) {
		parameter := r.follow(r.follow(r.follow(channel).Get("parameters")).Get(name))
		r.hide(cmp.Or(parameter.Get("schema"), parameter))
	}
}

// redactKey covers the keys that are URLs, such as the channels of AsyncAPI 2.
func (r *credentialRemover) redactKey(object *Node, i int) {
	member := &object.Items[i]
	oldKey := member.Key
	newKey := redact.Text(oldKey, redact.Prose)
	if newKey == oldKey || r.files != nil {
		return
	}
	member.Key, r.removals = newKey, append(r.removals, removal{node: member, mode: redact.Prose})
	if index := member.File.indexes[&object.Items[0]]; index != nil {
		delete(index, oldKey)
		index[member.Key] = i
	}
}

// namesSecret reports whether a member of some connection settings is a credential by its
// name: a key such as password, the value in {name: password, value: x}, or an HTTP authorization.
func namesSecret(settings, member *Node) bool {
	name := member.Key
	if name == "value" {
		name = cmp.Or(settings.Get("name").Str(), settings.Get("key").Str())
	}
	return redact.IsSecretName(name) || redact.IsAuthorization(name, member.Str())
}

// hideNamedSecrets hides the members whose name says that they are secret, and
// the variables that a server's URL uses as a credential.
func (r *credentialRemover) hideNamedSecrets(n *Node) {
	for member := range n.Members() {
		if namesSecret(n, member) {
			r.hide(member)
		}
	}
	variables := r.follow(n.Get("variables"))
	if variables == nil {
		return
	}
	inURL := redact.SecretVariables(r.follow(n.Get("host")).Str() + r.follow(n.Get("url")).Str() + " " + r.follow(n.Get("pathname")).Str())
	for variable := range variables.Members() {
		if slices.Contains(inURL, variable.Key) || redact.IsSecretName(variable.Key) {
			r.hide(r.follow(variable))
		}
	}
}

// follow returns what a reference leads to, and any other node as it is. Without files, it stays within one.
func (r *credentialRemover) follow(n *Node) *Node {
	if r.files != nil && n.Ref() != nil {
		// The reader has reported what is wrong with the reference.
		return Follow(r.files, n, new(catalog.Findings))
	}
	if pointer, local := strings.CutPrefix(n.Ref().Str(), "#"); local {
		return n.File.Root.Pointer(pointer)
	}
	return n
}

// hideAnchors hides the secrets that YAML aliases have brought also where their anchors stand.
func (r *credentialRemover) hideAnchors(f *File) {
	if len(r.removals) == 0 {
		return
	}
	secrets := map[string]bool{}
	for _, removal := range r.removals {
		secrets[removal.value] = removal.value != ""
	}
	var walk func(n *Node, in region)
	walk = func(n *Node, in region) {
		if in = in.enter(n); in == generalRegion && n.Type == String && secrets[n.Text] {
			r.hide(n)
		}
		for i := range n.Items {
			walk(&n.Items[i], in)
		}
	}
	for member := range f.Root.Members() {
		// Only an extension can hold a value that is there just to be an anchor.
		if strings.HasPrefix(member.Key, "x-") {
			walk(member, generalRegion)
		}
	}
}

// hide replaces a value, or each value that a variable or a schema offers.
func (r *credentialRemover) hide(n *Node) {
	// A schema of the same file may serve payloads too, and pins cover those.
	if r.files != nil {
		n = r.follow(n)
	}
	r.hideValue(n)
	for _, key := range []string{"default", "const", "enum", "examples"} {
		r.hideValue(r.follow(n.Get(key)))
	}
}

func (r *credentialRemover) hideValue(n *Node) {
	if kind := n.Kind(); (kind == String || kind == Number) && redact.IsSecret(n.Text, redact.Strict) {
		r.replace(removal{node: n, value: n.Text}, redact.Hidden)
	}
	for item := range n.Elements() {
		r.hideValue(item)
	}
}
