package bare

import (
	"cmp"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

var schemaSuffix = regexp.MustCompile(`(?i)[-_. ]schema$`)

// pathInfo is what a file's path, or a schema's $id, says about it.
type pathInfo struct {
	// stem is the file's name without its extensions, its version and "-value".
	stem    string
	version string
	// stemIsModule reports that the stem, for want of a better one, is the name of
	// a folder above those such as src and avro, and does not read as that of an event.
	stemIsModule bool
	// genericStem is the file's own stem, such as event or data, where a folder's name has taken its place.
	genericStem string
	// ownVersion is the version in the file's name, where version may be a folder's.
	ownVersion string
	// topic is that of a schema registry's subject, as in "orders-value.avsc".
	topic string
	// folders are those above the file, nearest first, without versions.
	folders []string
}

func parsePath(file string) (p pathInfo) {
	// A source's name counts as that of its outermost folder.
	file = path.Join(catalog.SplitSource(file))
	p.stem = path.Base(file)
	if extension := path.Ext(p.stem); strings.Trim(extension, ".0123456789") != "" {
		p.stem = strings.TrimSuffix(p.stem, extension)
	}
	p.stem, p.version = cutVersion(schemaSuffix.ReplaceAllString(p.stem, ""))
	p.stem, p.ownVersion = schemaSuffix.ReplaceAllString(p.stem, ""), p.version
	for folder := path.Dir(file); folder != "." && folder != "/"; folder = path.Dir(folder) {
		name, version := cutVersion(path.Base(folder))
		if name == "" || len(p.folders) == 0 && isGenericName(p.stem) {
			p.version = cmp.Or(p.version, version)
		} else {
			name = path.Base(folder)
		}
		if name != "" {
			p.folders = append(p.folders, name)
		}
	}
	// In OrderPlaced/2.json the file's name says nothing, so the folder gives the name.
	if !p.leaveOwnFolder() && isGenericName(p.stem) {
		if i := slices.IndexFunc(p.folders, func(folder string) bool { return !isContainerFolder(folder) }); i >= 0 && !isSharedFolder(p.folders[i]) {
			p.stemIsModule = i > 0 && !eventLike(p.folders[i])
			if !standsForVersion(p.stem) {
				p.genericStem = p.stem
			}
			p.stem, p.folders = p.folders[i], p.folders[i+1:]
		}
	}
	if topic, isValue := strings.CutSuffix(p.stem, "-value"); isValue && topic != "" {
		p.topic = topic
		p.stem, _ = cutVersion(topic)
	}
	return p
}

// standsForVersion reports whether a stem, with its version cut off, is that of 1.2.0.json or current.yaml.
func standsForVersion(stem string) bool { return isOneOf(stem, "", "current", "latest") }

// leaveOwnFolder drops the nearest folder if it exists only for this schema, as
// tick does in yard/tick/tick.4.json, and reports whether it did. In
// gates/gates.json it keeps the folder, which may well be a service's.
func (p *pathInfo) leaveOwnFolder() bool {
	if p.stem == "" || p.stem != p.folder() || isEventFolder(p.stem) {
		return false
	}
	outer := *p
	outer.folders = p.folders[1:]
	if !eventLike(p.stem) && (p.version == "" || outer.serviceFolder() == "") {
		return false
	}
	*p = outer
	return true
}

// parseIDPath reads a $id as if it were a file's path, with its host as the outermost folder.
func parseIDPath(id string) (p pathInfo, absolute bool) {
	address, err := url.Parse(id)
	if err != nil || address.Path == "" {
		return p, false
	}
	p = parsePath(path.Clean(address.Path))
	p.folders = append(p.folders, address.Hostname())
	return p, address.Host != ""
}

// refSteps matches what stands between the repository and the file's own path in a URL at GitHub or GitLab.
var refSteps = regexp.MustCompile(`^/(-/)?((blob|raw|tree)/)?(refs/(heads|tags)/)?[^/]+/`)

// repositoryInPlaceOf returns the repository's name if a $id is the URL of a file at GitHub
// or GitLab, and a folder of it is only a step such as blob or the branch. Otherwise it returns "".
func repositoryInPlaceOf(folder, id string) string {
	address, err := url.Parse(id)
	if err != nil || folder == "" || !strings.Contains(address.Host, "github") && !strings.Contains(address.Host, "gitlab") {
		return ""
	}
	forge, isFile := document.ParseForgeURL(address)
	if !isFile || !strings.Contains(refSteps.FindString(strings.TrimPrefix(address.Path, "/"+forge.Repository)), "/"+folder+"/") {
		return ""
	}
	return path.Base(forge.Repository)
}

// folder returns the name of the nearest folder, or "".
func (p pathInfo) folder() string {
	if len(p.folders) == 0 {
		return ""
	}
	return p.folders[0]
}

// serviceFolder returns the nearest folder that could name a service, and so is not called schemas, common or the like.
func (p pathInfo) serviceFolder() string {
	for _, folder := range p.folders {
		if !isContainerFolder(folder) && !isSharedFolder(folder) {
			return folder
		}
	}
	return ""
}

// withSubjectFolder joins a stem that is only an action to the folder that is its
// subject, so that issues/opened.json is issues.opened.
func (p pathInfo) withSubjectFolder(action string) pathInfo {
	words, subject := catalog.Words(p.stem), p.folder()
	isAction := p.stem == action || len(words) == 1 && isPastTense(strings.ToLower(p.stem))
	if isAction && subject != "" && !isContainerFolder(subject) && !isSharedFolder(subject) {
		p.stem, p.folders = subject+"."+p.stem, p.folders[1:]
	}
	return p
}
