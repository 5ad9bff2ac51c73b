package wording

import (
	"cmp"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/source/git"
	"eventbook/catalog/support/textutil"
)

// VersionLabel names a version, which may be empty.
func VersionLabel(version string) string { return cmp.Or(version, "unversioned") }

// Version puts a v before a version that is one number, which alone would read as a count.
func Version(version string) string {
	if version != "" && strings.Trim(version, "0123456789") == "" {
		return "v" + version
	}
	return version
}

// CommitDate returns the day of a commit, in UTC.
func CommitDate(commit git.Commit) catalog.Date { return catalog.DateOf(commit.Time) }

// ShortCommit returns as much of a commit's id as people read, after the name of any source.
func ShortCommit(id string) string { return id[:min(len(id), strings.Index(id, ":")+1+7)] }

// CommitSubject returns the first line of a commit's message, cut to fit a line of a page.
func CommitSubject(commit git.Commit) string {
	const maxSubjectLength = 120
	return textutil.Truncate(commit.Subject, maxSubjectLength)
}
