package bare

import (
	"cmp"
	"strings"
	"unicode"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/schema/protobuf"
)

// identity is what a schema is called, and where it belongs. It depends on the
// schema's own file alone, so that adding a file renames no other.
type identity struct {
	name, title, caption, home string
	// formerName and formerHome are those that links may still have.
	formerName, formerHome string
	// lineage is the same for the versions of one event.
	lineage string
	// genericName is the schema's own name, such as Event or data, where a folder, a file or a
	// namespace names it instead. It tells apart the schemas that take one name from there.
	genericName string
	version     *catalog.Text
	// outranked is the namespace's version, where the file's name gives another.
	outranked *catalog.Text
}

func (id *identity) eventID() string {
	return cmp.Or(catalog.Slug(id.home), "events") + "/" + catalog.Slug(id.name)
}

// underFormerHome returns the identity that links may have been made with.
func (id *identity) underFormerHome() *identity {
	former := *id
	former.home = cmp.Or(id.formerHome, id.home)
	return &former
}

// setVersion keeps the first version that is given.
func (id *identity) setVersion(version, from string, at catalog.Position) {
	if id.version == nil && version != "" {
		id.version = &catalog.Text{Value: version, At: at, From: from}
	}
}

// setRelease takes the version from the nearest folder, as in v0.2_RELEASE. It is the last resort.
func (id *identity) setRelease(p pathInfo, at catalog.Position) {
	id.setVersion(releaseOf(p.folder()), catalog.FromReleaseFolder, at)
}

// identifyNamed names an Avro type or a Protobuf message, which has a full name.
func identifyNamed(fullName string, p pathInfo, at catalog.Position) (id identity) {
	i := strings.LastIndex(fullName, ".")
	name, nameVersion := cutVersion(fullName[i+1:])
	namespace, namespaceVersion := cutNamespace(fullName[:max(i, 0)])
	id.setVersion(nameVersion, "the type's name", at)
	// A namespace changes only when the generated classes must, so several versions may share one.
	if nameVersion == "" && namespaceVersion != "" && p.ownVersion != "" && !isSameVersion(p.ownVersion, namespaceVersion) {
		id.setVersion(p.ownVersion, "the file's path", at)
		id.outranked = &catalog.Text{Value: namespaceVersion, At: at, From: "the namespace"}
	}
	id.setVersion(namespaceVersion, "the namespace", at)
	id.setVersion(p.version, "the file's path", at)
	id.setRelease(p, at)
	// Tools give these names, in a namespace of their own, to every record that they write.
	if isOneOf(name, "KsqlDataSourceSchema", "ConnectDefault") {
		name, namespace = "", ""
	}
	id.name, id.home = name, cmp.Or(namespace, p.serviceFolder())
	if isGenericName(name) {
		id.genericName = name
	}
	switch {
	case !isGenericName(name):
	case eventLike(namespace):
		// Some generators give all records one name, and put the event's in the namespace.
		id.name = namespace
		id.home, id.title = splitType(namespace)
	case p.stemIsModule && name != "" && !strings.EqualFold(name, "value"):
		// Only Value, which is what Kafka calls any payload, says less than a module does.
		id.formerName = p.stem
	case !isGenericName(p.stem):
		id.name = p.stem
		if home, _ := splitType(namespace); home != "" && catalog.Slug(namespace) == catalog.Slug(p.stem) {
			// The file is named after the namespace, so that is one event's and no service's.
			id.home, id.formerHome = home, namespace
		}
	}
	id.name = cmp.Or(id.name, fullName[i+1:], p.stem, "schema")
	id.lineage = id.name
	return id
}

// identifyMessage names a Protobuf message. A nested one keeps its parent's
// name, as in User.Registered, since Registered alone would say too little.
func identifyMessage(s *protobuf.Schema, p pathInfo) identity {
	group := s.Group()
	if group == "" {
		return identifyNamed(s.FullName(), p, s.Position())
	}
	dot := strings.LastIndex(s.FullName(), ".")
	id := identifyNamed(strings.TrimSuffix(s.FullName()[:dot], group)+s.FullName()[dot+1:], p, s.Position())
	id.name = group + "." + id.name
	id.lineage = id.name
	return id
}

// identifyDefinition names one of a JSON Schema's definitions by its key.
func identifyDefinition(n *document.Node, p pathInfo) identity {
	id := identifyNamed(n.Key, p, n.Position())
	if title := strings.TrimSpace(n.Get("title").Str()); !isGenericName(title) && strings.Contains(title, " ") {
		id.caption = title
	}
	return id
}

// identifyJSON names a JSON Schema, by its type constant, its title or its path.
func identifyJSON(root *document.Node, p pathInfo, eventType *catalog.Text, action string) (id identity) {
	at := root.Position()
	address := cmp.Or(root.Get("$id"), root.Get("id")).Str()
	declared, absolute := parseIDPath(address)
	p = p.withSubjectFolder(action)
	id.name, id.home, id.genericName = p.stem, p.serviceFolder(), p.genericStem
	if absolute {
		id.home = declared.withSubjectFolder(action).serviceFolder()
	}
	if self := root.Get("self"); isIgluSchema(root) {
		id.name, id.home = self.Get("name").Str(), self.Get("vendor").Str()
		id.setVersion(withDots(self.Get("version").Str()), "self.version", self.Position())
	}
	if eventType != nil {
		name, version := cutNamespace(eventType.Value)
		id.setVersion(version, eventType.From, eventType.At)
		if home, title := splitType(name); home != "" {
			id.home, id.title = home, title
		}
		id.name = cmp.Or(name, id.name)
	}
	id.lineage = id.name
	title, titleVersion := cutVersion(strings.TrimSpace(root.Get("title").Str()))
	switch {
	case isGenericName(title):
	case eventType == nil && !strings.Contains(title, " ") && strings.Index(title, "/") > 0:
		// A title such as yard/gate/open is the schema's path in a registry.
		id.name, id.lineage = title, title
		id.home, _, _ = strings.Cut(title, "/")
	case !strings.Contains(title, " ") && len(catalog.Words(title)) > 1 || isGenericName(id.name):
		id.name, id.title = title, ""
	default:
		id.title = title
	}
	if repository := repositoryInPlaceOf(id.home, address); repository != "" {
		id.home, id.formerHome = repository, id.home
	}
	if isGenericName(id.lineage) {
		id.name = cmp.Or(id.name, title, declared.stem, "schema")
		id.lineage = id.name
	}
	if id.name == "AWSEvent" && !isGenericName(p.stem) {
		// EventBridge gives every schema this title.
		id.caption = p.stem
	}
	if isPlainVerb(id.name) && id.title == "" && id.home != "" {
		id.caption = id.home + "/" + id.name
	}
	id.setVersion(p.version, "the file's path", at)
	id.setVersion(declared.version, "$id", at)
	id.setVersion(titleVersion, "the title", at)
	id.setVersion(root.Get("version").Str(), "the schema's version key", root.Get("version").Position())
	id.setRelease(p, at)
	return id
}

// splitType divides an event type such as com.example.yard.gate.opened into
// who sends it and, in words, what has happened. Both are "" for a short one.
func splitType(eventType string) (home, title string) {
	const subjectAndVerb, maxDomainEndingLength = 2, 3
	segments := strings.Split(eventType, ".")
	prefix := 1
	if len(segments[0]) <= maxDomainEndingLength {
		// A reversed domain name takes two segments before the product's.
		prefix = 3
	}
	if prefix = min(prefix, len(segments)-subjectAndVerb); prefix < 1 {
		return "", ""
	}
	words := []rune(strings.Join(catalog.Words(strings.Join(segments[prefix:], ".")), " "))
	if len(words) > 0 {
		words[0] = unicode.ToUpper(words[0])
	}
	return strings.Join(segments[:prefix], "."), string(words)
}

// Place gives a message that has a name, but no document, its service and its
// key, and its version unless it states one. As for a schema, a dotted name such
// as yard.gate.opened decides the service before any folder does.
func Place(m *catalog.Message) {
	p := parsePath(m.At.File)
	name, nameVersion := cutNamespace(m.Name)
	m.Name = cmp.Or(name, m.Name)
	home, _ := splitType(m.Name)
	if first, _, dotted := strings.Cut(m.Name, "."); home == "" && dotted {
		home = first
	}
	m.HomeService = cmp.Or(home, p.serviceFolder())
	m.Key = catalog.Slug(m.HomeService) + "/" + catalog.Slug(m.Name)
	id := identity{version: m.Contract.Version}
	id.setVersion(nameVersion, "the message's name", m.At)
	id.setVersion(p.version, "the file's path", m.At)
	m.Contract.Version = id.version
}
