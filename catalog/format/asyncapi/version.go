package asyncapi

import (
	"regexp"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// version is a major and a minor version as two digits: 26 is AsyncAPI 2.6.
type version uint8

const (
	lastOf2  version = 26
	firstOf3 version = 30
	latest   version = 31
)

var versionNumber = regexp.MustCompile(`^\s*[vV]?(\d+)(?:\.(\d+)|\s*$)`)

var wholeVersion = regexp.MustCompile(`^\d+\.\d+\.\d+`)

// readVersion reports whether the document is of a version that can be read.
func (r *reader) readVersion() bool {
	declared := r.root.Get("asyncapi")
	number := versionNumber.FindStringSubmatch(declared.Str())
	if number == nil {
		r.errorf(declared, "asyncapi must be the version of the specification, such as 3.1.0.")
		if r.version = lastOf2; r.root.Get("operations") != nil {
			r.version = latest
		}
		return true
	}
	major, minor := number[1], number[2]
	first, last := version(20), lastOf2
	switch major {
	case "2":
	case "3":
		first, last = firstOf3, latest
	default:
		r.findings.Add(catalog.Errorf(catalog.RuleUnsupported, declared.Position(),
			"This document is AsyncAPI %s, and Eventbook reads versions 2.0 to 3.1.", declared.Text).
			WithFix("Convert the document to one of those versions, or leave it out with exclude in %s.", catalog.ConfigFile))
		return false
	}
	if len(minor) == 1 {
		r.version = first + version(minor[0]-'0')
	}
	if r.version < first || r.version > last {
		r.version = last
		r.warningf(declared, "AsyncAPI %s is not a version that Eventbook knows, so the document is read as %s.", declared.Text, last)
	} else if !wholeVersion.MatchString(declared.Text) {
		r.warningf(declared, "asyncapi must be a whole version, such as %s.0. Other tools reject the document.", r.version)
	}
	return true
}

// useVersionOf reads by the version of the document that holds a node, which need not
// be this one, until the result is called.
func (r *reader) useVersionOf(n *document.Node) (leave func()) {
	own := r.version
	if n != nil && n.File != r.root.File {
		if declared := n.File.Root.Get("asyncapi"); declared != nil {
			// That document's own reading reports what is wrong with its version.
			other := reader{root: n.File.Root, findings: new(catalog.Findings)}
			if other.readVersion() {
				r.version = other.version
			}
		}
	} else if n != nil {
		r.version = r.declared
	}
	return func() { r.version = own }
}

// String returns the version as in "2.6".
func (v version) String() string { return string([]byte{'0' + byte(v/10), '.', '0' + byte(v%10)}) }
