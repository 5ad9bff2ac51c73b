package bare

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

// pathSign is what a file's own path says against it holding events.
type pathSign struct {
	// why completes "It is a shared type because". It is empty if the path says nothing.
	why string
	// unrelated reports that the file has nothing to do with messaging.
	unrelated bool
	// firm reports that the sign holds even for a type that is named or declared as an event.
	firm bool
	// key reports that the file is named as the key of a topic.
	key bool
}

// docs/formats.md lists these names, and those of isSharedFolder and isMixinFolder.
var (
	vendorFolders = []string{"third-party", "thirdparty", "3rdparty", "vendor", "node-modules", "site-packages"}
	// The schemas in these are only the input of a test.
	inputFolders = []string{"testdata", "test-data", "fixtures"}
	toolFolders  = append([]string{"test", "tests", "templates"}, inputFolders...)

	// protobufLibrary matches the paths under which Protobuf's common libraries are imported, and so are copied into projects.
	protobufLibrary = regexp.MustCompile(`(^|/)(google/(protobuf|api|rpc|type)|buf/validate|gogoproto|protoc-gen-openapiv2)/.*\.proto$|(^|/)validate/validate\.proto$`)
	settingsName    = regexp.MustCompile(`^values$|config$`)
	// standardID matches the $id of a schema that describes JSON Schema, AsyncAPI, OpenAPI or a tool's file.
	standardID = regexp.MustCompile(`^https?://(\w+\.)?(json-schema\.org/draft|asyncapi\.com/|openapis\.org/|schemastore\.org/)`)
)

func (r reader) pathSign() pathSign {
	_, file := catalog.SplitSource(r.file.Path)
	folders, stem := strings.Split(path.Dir(file), "/"), r.pathInfo.stem
	if i := slices.IndexFunc(folders, isVendorFolder); i >= 0 {
		return pathSign{why: "it lies below a folder named " + folders[i], unrelated: true, firm: true}
	}
	if protobufLibrary.MatchString(file) {
		return pathSign{why: "it is a copy of one of Protobuf's common libraries", unrelated: true, firm: true}
	}
	if isKeyName(stem) {
		return pathSign{key: true}
	}
	if i := slices.IndexFunc(folders, isToolFolder); i >= 0 && !speaksOfEvents(file) {
		return pathSign{why: "it lies below a folder named " + folders[i], unrelated: true, firm: slices.ContainsFunc(folders, isInputFolder)}
	}
	if standardID.MatchString(cmp.Or(r.file.Root.Get("$id"), r.file.Root.Get("id")).Str()) {
		return pathSign{why: "its $id is that of a standard's own schema", unrelated: true}
	}
	if r.isJSONSchema() && settingsName.MatchString(catalog.Slug(stem)) {
		return pathSign{why: "its file is named as the schema of a tool's settings", unrelated: true}
	}
	if strings.Contains("/"+file, "/components/schemas/") {
		return pathSign{why: "it lies in components/schemas, among the parts of a split document"}
	}
	if isOneOf(strings.ToLower(stem), "common", "shared", "base", "header", "headers") {
		return pathSign{why: "its file is named " + path.Base(file)}
	}
	// In common/yard/tick.avsc, the folder common is a module, and says nothing about the schemas below it.
	for depth, folder := range r.pathInfo.folders {
		if isSharedFolder(folder) && (depth == 0 || isFragmentFolder(folder)) || isMixinFolder(folder) {
			return pathSign{why: "it lies below a folder named " + folder}
		} else if isContainerFolder(folder) {
			break
		}
	}
	if sign := r.fragmentSign(); sign != "" && !speaksOfEvents(file) {
		return pathSign{why: "it is written as a part of a split document, with " + sign}
	}
	return pathSign{}
}

// IsUnrelatedPath reports whether a file lies among the schemas of tests, tools or other people's code.
func IsUnrelatedPath(name string) bool {
	_, file := catalog.SplitSource(name)
	return isVendored(file) || slices.ContainsFunc(strings.Split(path.Dir(file), "/"), isToolFolder) && !speaksOfEvents(file)
}

// IsTemplatePath reports whether a file lies below a folder of templates.
func IsTemplatePath(name string) bool {
	_, file := catalog.SplitSource(name)
	return slices.ContainsFunc(strings.Split(path.Dir(file), "/"), isTemplateFolder)
}

// fragmentSign returns what shows that a file is a piece of a document, or "".
// Such a file is YAML that does not call itself a JSON Schema.
func (r reader) fragmentSign() string {
	root := r.file.Root
	if !driver.HasExtension(r.file.Path, ".yaml", ".yml") || cmp.Or(root.Get("$schema"), root.Get("$id"), root.Get("id")) != nil {
		return ""
	}
	if root.Get("title") == nil {
		for range root.ExternalRefs() {
			return "references to other files and no $schema, $id or title"
		}
	}
	for property := range root.Get("properties").Members() {
		if property.Get("example") != nil {
			return "OpenAPI's keyword example and no $schema or $id"
		}
	}
	return ""
}

func isToolFolder(name string) bool { return slices.Contains(toolFolders, catalog.Slug(name)) }

func isTemplateFolder(name string) bool { return catalog.Slug(name) == "templates" }

func isInputFolder(name string) bool { return slices.Contains(inputFolders, catalog.Slug(name)) }

func (r reader) isJSONSchema() bool {
	root := r.file.Root
	return root.Kind() == document.Object && root.Get("fields") == nil && root.Get("types") == nil
}

func isVendorFolder(name string) bool { return slices.Contains(vendorFolders, catalog.Slug(name)) }

func isVendored(file string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(file), "/"), isVendorFolder)
}
