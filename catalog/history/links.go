package history

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/manual"
	"eventbook/catalog/load"
	"eventbook/catalog/support/textutil"
)

// link is something by which one file bears on another. A file provides some
// links and needs others. They come from the inputs that the loader records and
// from the names in the model, so no format has any of its own.
type link struct {
	kind linkKind
	name string
}

type linkKind uint8

// A change to a file that provides a link of these kinds affects the files that need it.
const (
	// fileLink is a file that a reader opens. Every file provides its own.
	fileLink linkKind = iota
	// searchLink is a name that a reader looks for among all files.
	searchLink
	// companionLink is a message's name, which its manual and its examples provide.
	companionLink
	// describedLink is a folder or a file that another file speaks for, as a manual.md does for its folder.
	describedLink
	// channelLink is the key of a channel that is defined in a file of its own.
	channelLink
)

// The files that have a link of these kinds in common are always loaded together.
const (
	// definitionLink is the name or key of a message that a file defines or sends.
	definitionLink linkKind = iota + channelLink + 1
	// serviceLink is a service that a file describes.
	serviceLink
)

// The files that have a link of these kinds in common matter to each other only
// when an event comes, goes or is renamed.
const (
	// receivedLink is the name of a message that a file only receives, or of a type that it defines.
	receivedLink linkKind = iota + serviceLink + 1
	// receivedAtLink is the address at which it does so.
	receivedAtLink
	// addressLink is a channel's address.
	addressLink
	// siblingLink is the folder, or the service, of a definition without a document. Such a
	// service has its manuals in the folder that holds all its events, so each needs a few others.
	siblingLink
)

func (k linkKind) affectsOthers() bool { return k <= channelLink }

// fileLinks are those of one file.
type fileLinks struct{ provides, needs []link }

func (l *fileLinks) provide(kind linkKind, names ...string) {
	l.provides = appendLinks(l.provides, kind, names)
}
func (l *fileLinks) need(kind linkKind, names ...string) { l.needs = appendLinks(l.needs, kind, names) }

func (l *fileLinks) share(kind linkKind, names ...string) {
	l.provide(kind, names...)
	l.need(kind, names...)
}

func appendLinks(links []link, kind linkKind, names []string) []link {
	for _, name := range names {
		if name != "" {
			links = append(links, link{kind, name})
		}
	}
	return links
}

// linksOf returns the links of a file that a load has considered.
func linksOf(result *load.Result, file string) fileLinks {
	reading := result.Reading(file)
	var links fileLinks
	if len(reading.Parts) == 0 {
		links.addCompanion(file, reading.Markdown)
	}
	for _, part := range reading.Parts {
		links.addPart(part)
	}
	received := filesOfOtherServices(result, reading.Parts)
	for _, opened := range append(reading.Opened, filesOfUses(reading.Parts)...) {
		if !received[opened] && opened != file {
			links.need(fileLink, opened)
		}
	}
	for _, symbol := range reading.Searched {
		links.need(searchLink, searchName(symbol))
		if symbol.Kind == document.URL {
			// A mapping in eventbook.yaml leads a URL to a file of that name.
			links.need(searchLink, searchName(document.Symbol{Kind: document.BaseName, Name: path.Base(symbol.Name)}))
		}
	}
	return links
}

// addCompanion adds the links of a file that may be a manual or an example. Markdown is nil unless it was read.
func (l *fileLinks) addCompanion(file string, markdown *catalog.Markdown) {
	folder := path.Dir(file)
	if !manual.IsMarkdown(file) {
		if strings.Contains(strings.ToLower("/"+file), "/examples/") {
			// The event's name is that of the folder, or of the one above a folder for its version.
			l.provide(companionLink, textutil.Fold(path.Base(folder)), textutil.Fold(path.Base(path.Dir(folder))))
		}
		return
	}
	stem := textutil.Fold(strings.TrimSuffix(path.Base(file), path.Ext(file)))
	l.provide(companionLink, stem)
	if stem == "manual" {
		l.provide(describedLink, folder)
	}
	if markdown != nil && markdown.Event != nil {
		reference, _, _ := strings.Cut(markdown.Event.Value, "@")
		_, name, _ := strings.Cut(reference, "/")
		l.provide(companionLink, textutil.Fold(reference), textutil.Fold(name))
	}
}

func (l *fileLinks) addPart(part *catalog.Part) {
	l.need(fileLink, part.CoveredFiles...)
	l.need(fileLink, part.Specifications...)
	if app := part.Application; app != nil {
		l.share(serviceLink, textutil.Fold(app.Title), textutil.Fold(app.Key), textutil.Fold(app.Contract.ID.Get()))
	}
	for _, entity := range part.Entities {
		l.provide(describedLink, path.Dir(part.File), entity.Definition)
	}
	if part.Application != nil || len(part.Messages) > 0 {
		l.need(describedLink, part.File)
		l.need(describedLink, foldersAbove(part.File)...)
	}
	for _, route := range part.Channels {
		l.provide(channelLink, route.Key)
	}
	for _, message := range part.Messages {
		l.share(definitionLink, namesOf(message)...)
		l.need(companionLink, namesOf(message)...)
		for _, route := range message.Routes {
			l.addRoute(route)
		}
	}
	if part.FileFormat.Kind == catalog.BareDefinition {
		for _, t := range part.Types {
			l.provide(receivedLink, textutil.Fold(t.Name))
		}
		l.provide(siblingLink, path.Dir(part.File)+"/")
	}
	for _, use := range part.Uses {
		l.addUse(use)
	}
}

func (l *fileLinks) addUse(use *catalog.Use) {
	l.addRoute(use.Route)
	l.share(serviceLink, textutil.Fold(use.ServiceTitle))
	if use.Message == nil {
		l.share(definitionLink, textutil.Fold(use.MessageKey))
		return
	}
	names := namesOf(use.Message)
	l.need(companionLink, names...)
	if onlyReceives(use) {
		l.provide(receivedLink, names...)
		if use.Route != nil {
			l.provide(receivedAtLink, addressesOf(use.Route)...)
		}
		return
	}
	l.share(definitionLink, names...)
}

// onlyReceives reports whether a use has no say in the contract of an event that somebody else defines.
func onlyReceives(use *catalog.Use) bool {
	return use.Action == catalog.Receive && cmp.Or(use.Role, use.Message.Role) != catalog.Provider
}

func (l *fileLinks) addRoute(route *catalog.Route) {
	if route == nil {
		return
	}
	l.provide(addressLink, addressesOf(route)...)
	if route.Address == "" {
		l.need(channelLink, route.Key)
	}
}

// Each side chooses the names of an address's parameters for itself.
var addressParameter = regexp.MustCompile(`\{[^}]*\}`)

func addressesOf(route *catalog.Route) []string {
	addresses := []string{route.Address, route.Topic}
	for i, address := range addresses {
		if strings.Contains(address, "{") {
			addresses[i] = addressParameter.ReplaceAllString(address, "{}")
		}
	}
	return addresses
}

// namesOf returns every name by which another file may mean a message.
func namesOf(message *catalog.Message) []string {
	names := []string{message.Name, message.Title, message.Key, message.Contract.ID.Get()}
	if message.FileFormat.Kind == catalog.BareDefinition {
		base := path.Base(message.At.File)
		withoutSchema, _, _ := strings.Cut(base, ".schema.")
		names = append(names, withoutSchema, strings.TrimSuffix(base, path.Ext(base)))
	}
	for i, name := range names {
		names[i] = textutil.Fold(name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// filesOfUses returns the files of the messages that parts use. Those of a last
// good message are not among the files that were opened now.
func filesOfUses(parts []*catalog.Part) (files []string) {
	for _, part := range parts {
		for _, use := range part.Uses {
			if use.Message != nil {
				files = append(files, use.Message.Files()...)
			}
		}
	}
	return files
}

// filesOfOtherServices marks the files that parts open only for messages which they receive
// from another service's document. A change there is one to that service's events.
func filesOfOtherServices(result *load.Result, parts []*catalog.Part) map[string]bool {
	received := map[string]bool{}
	var own []string
	for _, part := range parts {
		for _, use := range part.Uses {
			if use.Message == nil {
				continue
			}
			definedIn := use.Message.At.File
			if onlyReceives(use) && definedIn != part.File && result.KindOf(definedIn) == catalog.ServiceDocument {
				for _, file := range use.Message.Files() {
					received[file] = true
				}
				continue
			}
			own = append(own, use.Message.Files()...)
			if use.Route != nil {
				own = append(own, use.Route.At.File)
			}
		}
	}
	for _, file := range own {
		delete(received, file)
	}
	return received
}

func searchName(symbol document.Symbol) string {
	name := strings.TrimSuffix(symbol.Name, "/")
	if symbol.Kind == document.BaseName {
		name, _, _ = strings.Cut(strings.ToLower(name), ".")
	}
	return fmt.Sprint(symbol.Kind, ":", name)
}

// listingLinks returns the searches whose answer changes when a file comes or goes.
func listingLinks(file string) []link {
	var links []link
	for _, symbol := range document.PathSymbols(file) {
		links = append(links, link{searchLink, searchName(symbol)})
	}
	for _, folder := range foldersAbove(file) {
		links = append(links, link{searchLink, searchName(document.Symbol{Kind: document.Folder, Name: folder})})
	}
	return links
}

// foldersAbove returns a file's folder and those around it, up to ".".
func foldersAbove(file string) (folders []string) {
	for file != "." && file != "/" {
		file = path.Dir(file)
		folders = append(folders, file)
	}
	return folders
}

// provenanceLinks returns the files that the join has put into an event's contract.
// They cover any way of joining that the other links know nothing of.
func provenanceLinks(event *catalog.Event) (links fileLinks) {
	if len(event.Service.Files) == 0 {
		links.share(siblingLink, event.Service.ID)
	}
	for _, example := range event.Examples {
		links.need(fileLink, example.At.File)
	}
	if event.Manual != nil {
		links.need(fileLink, event.Manual.At.File)
	}
	for _, statement := range event.Contract.Statements() {
		links.need(fileLink, statement.At.File)
	}
	return links
}

// neighbourLinks returns the links of all files that can take an event over, or change its id.
func neighbourLinks(event *catalog.Event) []link {
	names := namesOf(event.Message)
	names = append(names, textutil.Fold(path.Base(event.ID)))
	links := appendLinks(nil, definitionLink, names)
	links = appendLinks(links, receivedLink, names)
	for _, channel := range event.Channels {
		links = appendLinks(links, addressLink, addressesOf(channel.Route))
	}
	return links
}
