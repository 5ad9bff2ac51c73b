package document

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"strings"

	"eventbook/catalog"
)

// locate finds the file or schema at an address: by its path, or else by its URL.
func locate(files Files, ref *Node, base *url.URL, address string, findings *catalog.Findings) *Node {
	parsed, err := url.Parse(address)
	remote := err == nil && (parsed.IsAbs() || parsed.Host != "")
	name := strings.ReplaceAll(unescape(address), `\`, "/")
	if path.IsAbs(name) {
		name = path.Clean(name)
	}
	if name = catalog.ResolvePath(ref.File.Path, name); !remote && name != "" {
		if file := OpenAnyCase(files, name); file != nil {
			return rootOf(file, ref, findings)
		}
	}
	if err == nil {
		id := idText(base.ResolveReference(parsed))
		if declared := ref.File.idScopes().ids[id]; declared != nil {
			return declared
		}
		if found := Nearest(ref.File.Path, files.Find(Symbol{Kind: URL, Name: id, From: catalog.SourceOf(ref.File.Path)})); found != "" {
			if file := files.Open(found); file != nil {
				if declared := file.idScopes().ids[id]; declared != nil {
					return declared
				}
				return rootOf(file, ref, findings)
			}
		}
	}
	if file := placedByBuild(files, ref.File.Path, address, remote); file != nil {
		return rootOf(file, ref, findings)
	}
	if file := fileOnForge(files, ref, address); file != nil {
		findings.Add(forgeFinding(ref, address, file))
		return rootOf(file, ref, findings)
	}
	if source := yamlSource(files, name); source != nil && !remote {
		findings.Add(catalog.Warningf(catalog.RuleReference, ref.Position(), "There is no %s, so %s is read for it.",
			path.Base(name), path.Base(source.Path)).WithFix("Refer to the YAML file, unless a build makes the JSON from it."))
		return rootOf(source, ref, findings)
	}
	finding := unresolvedFinding(ref, address, name, remote)
	if !remote && name != "" {
		finding.Fix = mappingAdvice(files, ref.File.Path, address)
	}
	findings.Add(finding)
	return nil
}

// placedByBuild returns the file that a reference means once a build or a
// validator has put it in place, or nil.
func placedByBuild(files Files, from, address string, remote bool) *File {
	address = strings.ReplaceAll(unescape(address), `\`, "/")
	switch scheme, rest, _ := strings.Cut(address, ":"); {
	case scheme == "classpath" || scheme == "resource":
		return OnClasspath(files, from, rest)
	case scheme == "file":
		// Validators that load from a folder read file://a.json and file:a.json as the file beside.
		if name := catalog.ResolvePath(from, strings.TrimPrefix(rest, "//")); name != "" {
			return files.Open(name)
		}
	case !remote:
		if mapped := files.Find(Symbol{Kind: URL, Name: RelativeAddress(address), From: catalog.SourceOf(from)}); len(mapped) > 0 {
			return files.Open(mapped[0])
		}
	}
	return nil
}

// mappingAdvice suggests the mapping that would mend a reference, if a file of its name lies elsewhere in the source.
func mappingAdvice(files Files, from, address string) string {
	prefix, base := path.Split(RelativeAddress(address))
	found := Nearest(from, files.Find(Symbol{Kind: BaseName, Name: strings.ToLower(base)}))
	if found == "" || found == from || catalog.SourceOf(found) != catalog.SourceOf(from) {
		return ""
	}
	_, file := catalog.SplitSource(found)
	return fmt.Sprintf("If you mean %s, correct the path. If a build copies it into place, say so in %s: refs: {%q: %s}",
		file, catalog.ConfigFile, prefix, path.Dir(file))
}

// OnClasspath returns the nearest file whose path ends as a name on Java's classpath
// does, or nil. Code generators read those, and their root is not stated.
func OnClasspath(files Files, from, name string) *File {
	name = path.Clean("/" + name)
	for found := range NearestFirst(from, files.Find(Symbol{Kind: BaseName, Name: strings.ToLower(path.Base(name))})) {
		if catalog.SourceOf(found) == catalog.SourceOf(from) && strings.HasSuffix("/"+found, name) {
			return files.Open(found)
		}
	}
	return nil
}

// yamlSource returns the YAML file from which a build would make a JSON file, or nil.
func yamlSource(files Files, name string) *File {
	stem, isJSON := strings.CutSuffix(name, ".json")
	if !isJSON {
		return nil
	}
	return cmp.Or(files.Open(stem+".yaml"), files.Open(stem+".yml"))
}

func rootOf(file *File, ref *Node, findings *catalog.Findings) *Node {
	findings.Add(file.Findings...)
	if file.Root == nil && len(file.Findings) == 0 {
		findings.Add(catalog.Errorf(catalog.RuleReference, ref.Position(), "The reference %q leads to an empty file.", ref.Text))
	}
	return file.Root
}

func unresolvedFinding(ref *Node, address, name string, remote bool) catalog.Finding {
	switch {
	case remote:
		return catalog.Warningf(catalog.RuleRemote, ref.Position(),
			"The reference %q is a URL, which Eventbook never fetches, and no file has it as its $id.", ref.Text).
			WithFix("Put a copy in the repository and map it in %s: refs: {%q: path/to/folder}",
				catalog.ConfigFile, address[:strings.LastIndexAny(address, "/:")+1])
	case name == "" && catalog.SourceOf(ref.File.Path) != "":
		return catalog.Errorf(catalog.RuleReference, ref.Position(), "The reference %q leads out of its source.", ref.Text).
			WithFix("Give the source a dir that holds both files, or refer to the other by its $id or by a URL that refs maps.")
	case name == "":
		return catalog.Errorf(catalog.RuleReference, ref.Position(), "The reference %q leads out of the catalog's folder.", ref.Text).
			WithFix("Point Eventbook at a folder that holds both files.")
	}
	return catalog.Errorf(catalog.RuleReference, ref.Position(),
		"The reference %q leads nowhere: %s does not exist, or git ignores it.", ref.Text, name)
}
