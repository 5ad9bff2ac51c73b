package history

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/format"
	"eventbook/catalog/load"
	"eventbook/catalog/source/git"
	"eventbook/catalog/support/textutil"
)

// fileIndex says which files must be loaded together. It only grows: a file that
// once had a link keeps it, which can cost time but never changes a result.
type fileIndex struct {
	// base, unless nil, is an index that several walks share and that no longer changes.
	base *fileIndex

	// links holds each file's links in order.
	links              map[string]fileLinks
	providers, needers map[link][]string
	// spans holds, for each siblingLink, the first and the last of its providers in order.
	spans map[link]fileSpan
	// digests says which reading of each contract was added last.
	digests map[string]catalog.Digest
	// searches reports that some file looks for others by name.
	searches bool
}

type fileSpan struct{ first, last string }

func newFileIndex(base *fileIndex) *fileIndex {
	return &fileIndex{
		base: base, links: map[string]fileLinks{}, providers: map[link][]string{}, needers: map[link][]string{},
		spans: map[link]fileSpan{}, digests: map[string]catalog.Digest{},
	}
}

// add notes the links of every file that a load has considered.
func (x *fileIndex) add(result *load.Result) {
	for _, file := range result.Considered() {
		if parts := result.Parts(file); len(parts) > 0 {
			// What a file without a document defines also depends on who refers to it.
			if x.digests[file] == parts[0].Digest && parts[0].FileFormat.Kind != catalog.BareDefinition {
				continue
			}
			x.digests[file] = parts[0].Digest
		}
		x.addLinks(file, linksOf(result, file))
	}
	for _, event := range result.Snapshot.Events {
		if event.IsSubscribersCopy() {
			x.addCopy(result, event)
			continue
		}
		for _, version := range event.Versions {
			links := provenanceLinks(version)
			for _, file := range contractFiles(result, version) {
				x.addLinks(file, links)
			}
		}
	}
}

// addCopy links a subscriber to a definition that it takes from another service's document
// although that service does not send it there. Without that document in the load, this is not known.
func (x *fileIndex) addCopy(result *load.Result, event *catalog.Event) {
	if len(result.Parts(event.Message.At.File)) == 0 {
		return
	}
	var links fileLinks
	links.need(fileLink, event.Message.Files()...)
	for _, file := range event.Service.Files {
		x.addLinks(file, links)
	}
}

// contractFiles returns the file that defines a version, or its service's if that is only a fragment of theirs.
func contractFiles(result *load.Result, version *catalog.Event) []string {
	if file := version.Message.At.File; len(result.Parts(file)) > 0 {
		return []string{file}
	}
	return version.Service.Files
}

func (x *fileIndex) addLinks(file string, links fileLinks) {
	var inBase fileLinks
	if x.base != nil {
		inBase = x.base.links[file]
	}
	own := x.links[file]
	provided, needed := newLinks(links.provides, own.provides, inBase.provides), newLinks(links.needs, own.needs, inBase.needs)
	if len(provided)+len(needed) == 0 {
		return
	}
	x.links[file] = fileLinks{provides: mergeLinks(own.provides, provided), needs: mergeLinks(own.needs, needed)}
	for _, l := range provided {
		x.providers[l] = append(x.providers[l], file)
		if span := x.spans[l]; l.kind == siblingLink {
			x.spans[l] = fileSpan{min(cmp.Or(span.first, file), file), max(span.last, file)}
		}
	}
	for _, l := range needed {
		x.needers[l] = append(x.needers[l], file)
		x.searches = x.searches || l.kind == searchLink
	}
}

// newLinks returns the links that are in neither of two sorted lists, each once and in order.
func newLinks(links, own, inBase []link) (added []link) {
	for _, l := range links {
		_, isOwn := slices.BinarySearchFunc(own, l, compareLinks)
		if _, isInBase := slices.BinarySearchFunc(inBase, l, compareLinks); !isOwn && !isInBase {
			added = append(added, l)
		}
	}
	slices.SortFunc(added, compareLinks)
	return slices.Compact(added)
}

func mergeLinks(known, added []link) []link {
	if len(added) == 0 {
		return known
	}
	all := slices.Concat(known, added)
	slices.SortFunc(all, compareLinks)
	return all
}

func compareLinks(a, b link) int {
	if a.kind != b.kind {
		return cmp.Compare(a.kind, b.kind)
	}
	return strings.Compare(a.name, b.name)
}

func (x *fileIndex) hasSearches() bool { return x.searches || x.base != nil && x.base.searches }

func (x *fileIndex) linksOf(file string) (all fileLinks) {
	for layer := x; layer != nil; layer = layer.base {
		all.provides = append(all.provides, layer.links[file].provides...)
		all.needs = append(all.needs, layer.links[file].needs...)
	}
	return all
}

func (x *fileIndex) addProviders(to fileSet, l link) {
	if l.kind == fileLink {
		to.add(l.name)
	}
	for layer := x; layer != nil; layer = layer.base {
		to.add(layer.providers[l]...)
	}
}

func (x *fileIndex) addNeeders(to fileSet, l link) {
	for layer := x; layer != nil; layer = layer.base {
		to.add(layer.needers[l]...)
	}
}

// affectedBy returns a changed file, if it can count by itself, and the files that depend on it.
func (x *fileIndex) affectedBy(changed git.FileChange) fileSet {
	affected := fileSet{}
	if format.Candidate(changed.Path) {
		affected.add(changed.Path)
	}
	links := x.linksOf(changed.Path).provides
	links = append(links, link{fileLink, changed.Path})
	if changed.Added || changed.Blob == "" {
		links = append(links, listingLinks(changed.Path)...)
	}
	for _, l := range links {
		if l.kind.affectsOthers() {
			x.addNeeders(affected, l)
		}
	}
	return affected
}

// maxContext is the most files of a comparison for which the needs of needs are followed. Those seldom
// matter, and in a large catalog they would lead from one service to the next until all are loaded.
const maxContext = 24

// addWithNeeds adds some files to a set, together with all that they need.
func (x *fileIndex) addWithNeeds(to fileSet, files ...string) {
	found := x.withNeeds(files)
	for len(found) <= maxContext {
		further := x.withNeeds(found.sorted())
		if len(further) == len(found) || len(further) > maxContext {
			break
		}
		found = further
	}
	maps.Copy(to, found)
}

func (x *fileIndex) withNeeds(files []string) fileSet {
	found := fileSet{}
	for _, file := range files {
		found.add(file)
		for _, l := range x.linksOf(file).needs {
			switch l.kind {
			case searchLink:
			case siblingLink:
				x.addSomeSiblings(found, l)
				// Whether a schema is an event also depends on who refers to it.
				x.addNeeders(found, link{fileLink, file})
			default:
				x.addProviders(found, l)
			}
		}
	}
	return found
}

// addSomeSiblings adds enough of a service's definitions to give it the folder that it has with all.
// The first and the last in order do that.
func (x *fileIndex) addSomeSiblings(to fileSet, l link) {
	for layer := x; layer != nil; layer = layer.base {
		if span, found := layer.spans[l]; found {
			to.add(span.first, span.last)
		}
	}
}

// addEvent adds what must be loaded to see an event's contract.
func (x *fileIndex) addEvent(to fileSet, event *catalog.Event) {
	x.addWithNeeds(to, definingFiles(event)...)
}

// addNeighbours adds what must be loaded to see whether an event exists, and under which id.
func (x *fileIndex) addNeighbours(to fileSet, event *catalog.Event) {
	x.addNeeders(to, link{fileLink, event.Message.At.File})
	for _, l := range neighbourLinks(event) {
		x.addProviders(to, l)
	}
}

// addSiblings adds the definitions of an event's folder and service. The event may be a copy of one that has another name.
func (x *fileIndex) addSiblings(to fileSet, event *catalog.Event) {
	if len(event.Service.Files) == 0 || event.Message.FileFormat.Kind == catalog.BareDefinition {
		x.addProviders(to, link{siblingLink, event.Service.ID})
		x.addProviders(to, link{siblingLink, path.Dir(event.Message.At.File) + "/"})
	}
}

// addReceiversByPayload adds the files that may know an event by its payload
// alone: those that receive something at its address, and nothing of its name.
func (x *fileIndex) addReceiversByPayload(to fileSet, event *catalog.Event) {
	atAddress, byName := fileSet{}, fileSet{}
	for _, channel := range event.Channels {
		for _, address := range addressesOf(channel.Route) {
			x.addProviders(atAddress, link{receivedAtLink, address})
		}
	}
	x.addProviders(byName, link{receivedLink, textutil.Fold(event.Name())})
	for file := range atAddress {
		if !byName[file] {
			to.add(file)
		}
	}
}

// definingFiles returns the contracts that describe an event's versions, and its service.
func definingFiles(event *catalog.Event) []string {
	files := slices.Clone(event.Service.Files)
	for _, version := range event.Versions {
		files = append(files, version.Message.At.File)
	}
	return files
}

type fileSet map[string]bool

func (s fileSet) add(files ...string) {
	for _, file := range files {
		s[file] = true
	}
}

func (s fileSet) sorted() []string { return slices.Sorted(maps.Keys(s)) }
