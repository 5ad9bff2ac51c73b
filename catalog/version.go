package catalog

import (
	"cmp"
	"strings"

	"github.com/Masterminds/semver/v3"
)

// CompareVersions orders versions by SemVer, leniently ("v2" is 2.0.0). Any
// other text comes before those, in alphabetical order.
func CompareVersions(a, b string) int {
	if a == b {
		return 0
	}
	x, errX := semver.NewVersion(a)
	y, errY := semver.NewVersion(b)
	switch {
	case errX == nil && errY == nil:
		return cmp.Or(x.Compare(y), strings.Compare(a, b))
	case errX == nil:
		return 1
	case errY == nil:
		return -1
	}
	return strings.Compare(a, b)
}

// InRange reports whether a version lies in a range such as "^1.2" or "1.x".
func InRange(version, versions string) bool {
	if version == versions {
		return true
	}
	v, errV := semver.NewVersion(version)
	constraint, errC := semver.NewConstraint(versions)
	return errV == nil && errC == nil && constraint.Check(v)
}
