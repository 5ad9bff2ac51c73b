package catalog

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/Masterminds/semver/v3"
)

var (
	calendarVersion = regexp.MustCompile(`^[vV]?(\d{4})-(\d\d)(?:-(\d\d))?(-\D.*)?$`)
	stagedVersion   = regexp.MustCompile(`^([vV]?[\d.]+)((?:alpha|beta|rc)\d*)$`)
)

// parseVersion reads SemVer leniently: "v2" is 2.0.0, the date 2027-03-01 is
// 2027.3.1, and "1beta2" is 1.0.0-beta2.
func parseVersion(text string) (*semver.Version, error) {
	// The usual form needs no regular expression.
	if version, err := semver.StrictNewVersion(text); err == nil {
		return version, nil
	}
	if date := calendarVersion.FindStringSubmatch(text); date != nil {
		text = date[1] + "." + date[2] + "." + cmp.Or(date[3], "0") + date[4]
	}
	return semver.NewVersion(stagedVersion.ReplaceAllString(text, "$1-$2"))
}

// CompareVersions orders versions as parseVersion reads them. Any other text
// comes before those, in alphabetical order.
func CompareVersions(a, b string) int {
	if a == b {
		return 0
	}
	x, errX := parseVersion(a)
	y, errY := parseVersion(b)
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

// InRange reports whether a version lies in a range such as "^1.2" or "1.x". A
// pre-release such as 1.3.0-SNAPSHOT lies in every range that its release does.
func InRange(version, versions string) bool {
	if version == versions {
		return true
	}
	v, errV := semver.NewVersion(version)
	constraint, errC := semver.NewConstraint(versions)
	return errV == nil && errC == nil && (constraint.Check(v) || constraint.Check(semver.New(v.Major(), v.Minor(), v.Patch(), "", "")))
}

// OutOfRange reports that a version is known to lie outside a range. That is not known of "" or of "spring".
func OutOfRange(version, versions string) bool {
	_, err := semver.NewVersion(version)
	return err == nil && !InRange(version, versions)
}
