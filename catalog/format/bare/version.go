package bare

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

var (
	// A number is a version if it is the whole name, follows a v, or has several parts. So "form-1099" has no version.
	wholeVersion  = regexp.MustCompile(`^(?i)v?(\d+(?:[._-]\d+)*(?:-?(?:alpha|beta|rc|draft|preview|p\d)[\w.]*)?)$`)
	versionSuffix = regexp.MustCompile(`^(.+?)(?:[-_.+@ ]+[vV](\d+(?:[._-]\d+)*(?:(?:alpha|beta)\d*)?)|[-_.+@ ]+(\d+(?:[._-]\d+)+(?:-[a-z]+)?)|[.@](\d+))$`)
	camelVersion  = regexp.MustCompile(`^(.+[a-z])V(\d+(?:_\d+)*)$`)
	// releaseFolder matches a version with any label, as in v0.2_RELEASE or 1.0.0-SNAPSHOT.
	releaseFolder = regexp.MustCompile(`^(?i)(?:v(\d+(?:\.\d+)*)|(\d+(?:\.\d+)+))[-_.]([a-z]+\d*)$`)
)

// cutVersion splits "OrderPlacedV2", "order.placed.v2" or "2.1.0" into a name and a version.
func cutVersion(text string) (name, version string) {
	if !strings.ContainsAny(text, "0123456789") {
		return text, ""
	}
	if match := wholeVersion.FindStringSubmatch(text); match != nil {
		return "", withDots(match[1])
	}
	for _, pattern := range []*regexp.Regexp{versionSuffix, camelVersion} {
		if match := pattern.FindStringSubmatch(text); match != nil {
			return match[1], withDots(strings.Join(match[2:], ""))
		}
	}
	return text, ""
}

// isSameVersion reports whether a version only spells another in full, as 2.0.0 does 2.
func isSameVersion(full, short string) bool {
	return full == short || full == short+".0" || full == short+".0.0"
}

// releaseOf returns the version that a folder such as v0.2_RELEASE stands for, or "".
func releaseOf(folder string) string {
	match := releaseFolder.FindStringSubmatch(folder)
	if match == nil {
		return ""
	}
	return match[1] + match[2] + "-" + match[3]
}

// withDots respells 1_0_2 and 1-0-2, which stand for 1.0.2 where dots cannot be
// used. A date stays as it is.
func withDots(version string) string {
	if strings.Trim(version, "0123456789_-") != "" || strings.IndexAny(version, "_-") == len("2027") {
		return version
	}
	return strings.NewReplacer("_", ".", "-", ".").Replace(version)
}

// cutNamespace takes the version out of a dotted name, wherever it stands.
func cutNamespace(namespace string) (rest, version string) {
	rest, version = cutVersion(namespace)
	segments := slices.DeleteFunc(strings.Split(rest, "."), func(segment string) bool {
		name, found := cutVersion(segment)
		isVersion := name == "" && strings.HasPrefix(strings.ToLower(segment), "v")
		if isVersion {
			version = cmp.Or(version, found)
		}
		return isVersion
	})
	return strings.Join(segments, "."), version
}
