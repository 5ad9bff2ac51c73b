// Package salesforce reads platform events as they lie in source control: each
// event's object and fields, and the Apex triggers and flows that subscribe to it.
package salesforce

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/driver"
)

// Format recognises the files of platform events, in Salesforce's source format and in its older metadata format.
var Format = driver.Format{
	FileFormat: catalog.FileFormat{ID: "salesforce", Noun: "Salesforce metadata file", Kind: catalog.PlatformMetadata},
	Path:       matchPath,
	Keywords:   []string{eventSuffix, "__E"},
	Header:     regexp.MustCompile(`(?i)__e\s*</`),
	Is: func(file *document.File) bool {
		return matchPath(file.Path) == driver.Named || len(subscriptionsOf(file)) > 0
	},
	Read: read,
}

// The endings of names.
const (
	eventSuffix     = "__e"
	objectEnding    = ".object-meta.xml"
	oldObjectEnding = ".object"
	fieldEnding     = ".field-meta.xml"
	flowEnding      = ".flow-meta.xml"
	oldFlowEnding   = ".flow"
	triggerEnding   = ".trigger"
)

func matchPath(name string) driver.PathMatch {
	switch {
	case eventDefinedBy(name) != "" || eventExtendedBy(name) != "":
		return driver.Named
	case hasEnding(name, triggerEnding) || hasEnding(name, triggerEnding+"-meta.xml") || flowIn(name) != "":
		return driver.Possible
	}
	return driver.Never
}

func hasEnding(name, ending string) bool {
	return len(name) >= len(ending) && strings.EqualFold(name[len(name)-len(ending):], ending)
}

// stem returns a file's name without its folder and its ending.
func stem(name, ending string) string { return path.Base(name[:len(name)-len(ending)]) }

// eventDefinedBy returns the name of the event that an object file defines, or "" for any other file.
func eventDefinedBy(name string) string {
	for _, ending := range []string{objectEnding, oldObjectEnding} {
		if hasEnding(name, eventSuffix+ending) {
			return stem(name, ending)
		}
	}
	return ""
}

// flowIn returns the name of the flow that a file defines, or "" for any other file.
func flowIn(name string) string {
	for _, ending := range []string{flowEnding, oldFlowEnding} {
		if hasEnding(name, ending) {
			return stem(name, ending)
		}
	}
	return ""
}

// eventExtendedBy returns the name of the event to which a field file belongs, or "" for any other file.
func eventExtendedBy(name string) string {
	if folder := path.Dir(name); hasEnding(name, fieldEnding) && hasEnding(folder, eventSuffix+"/fields") {
		return path.Base(path.Dir(folder))
	}
	return ""
}

func read(files document.Files, file *document.File, _ driver.Settings) []*catalog.Part {
	part := &catalog.Part{File: file.Path, Findings: slices.Clone(file.Findings)}
	switch extended := eventExtendedBy(file.Path); {
	case eventDefinedBy(file.Path) != "":
		readEvent(files, file, part)
	case extended == "":
		readSubscriber(files, file, part)
	case definitionOf(files, file.Path, extended) == "":
		part.Findings.Add(catalog.Warningf(catalog.RuleReference, file.Root.Position(),
			"This field belongs to %s, which no file here defines, so it is not shown.", extended).
			WithFix("Add the repository that holds %s%s as a source.", extended, objectEnding))
	}
	return []*catalog.Part{part}
}

// definitionOf returns the object file of an event that lies nearest to a file, or "".
// The event's name may start with the namespace of its project.
func definitionOf(files document.Files, from, event string) string {
	found := filesNamed(files, event, objectEnding, oldObjectEnding)
	if namespace, local, _ := strings.Cut(event, "__"); len(found) == 0 && hasNamespace(event) {
		found = slices.DeleteFunc(filesNamed(files, local, objectEnding, oldObjectEnding), func(name string) bool {
			return !strings.EqualFold(projectOf(files, name).namespace, namespace)
		})
	}
	slices.Sort(found)
	return document.Nearest(from, found)
}

func filesNamed(files document.Files, name string, endings ...string) (found []string) {
	for _, ending := range endings {
		found = append(found, files.Find(document.Symbol{Kind: document.BaseName, Name: strings.ToLower(name + ending)})...)
	}
	return found
}

// hasNamespace tells acme__Level__c from Level__c.
func hasNamespace(name string) bool { return strings.Count(name, "__") > 1 }

// project is what sfdx-project.json says about the files below it.
type project struct {
	title, namespace string
	at               catalog.Position
}

// projectOf returns the project that a file lies in. Without one, it is simply Salesforce.
func projectOf(files document.Files, file string) project {
	found := project{title: "Salesforce", at: catalog.Position{File: file, Line: 1}}
	for folder := file; folder != "."; {
		folder = path.Dir(folder)
		settings := files.Open(path.Join(folder, "sfdx-project.json"))
		if settings == nil || settings.Root == nil || catalog.SourceOf(settings.Path) != catalog.SourceOf(file) {
			continue
		}
		found.namespace = settings.Root.Get("namespace").Str()
		found.title = cmp.Or(settings.Root.Get("name").Str(), packageOf(settings, file), found.namespace, found.title)
		break
	}
	return found
}

// packageOf returns the name of the package that holds a file, or else that of the project's first.
func packageOf(settings *document.File, file string) string {
	packages := settings.Root.Get("packageDirectories")
	for listed := range packages.Elements() {
		folder := path.Join(path.Dir(settings.Path), listed.Get("path").Str())
		if name := listed.Get("package").Str(); name != "" && strings.HasPrefix(file, folder+"/") {
			return name
		}
	}
	return packages.Pointer("/0/package").Str()
}

// qualify returns the name that an org gives to an event or a field of the project.
func (p project) qualify(name string) string {
	if p.namespace == "" || name == "" || hasNamespace(name) {
		return name
	}
	return p.namespace + "__" + name
}

// routeOf returns the channel of an event that a project defines.
func (p project) routeOf(event string, at catalog.Position) *catalog.Route {
	event = p.qualify(event)
	return &catalog.Route{Key: event, Address: "/event/" + event, At: at}
}

// each returns the elements of one name, which XML gives as a list only if there are several.
func each(n *document.Node) []*document.Node {
	switch n.Kind() {
	case document.Missing:
		return nil
	case document.Array:
		return slices.Collect(n.Elements())
	default:
		return []*document.Node{n}
	}
}

func isTrue(n *document.Node) bool { return strings.EqualFold(n.Str(), "true") }
