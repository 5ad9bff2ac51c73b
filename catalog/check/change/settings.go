package change

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/support/textutil"
)

// compareSettings lists the settings of eventbook.yaml that differ. Their values are not
// quoted, since what they do to events is judged there. Waivers show where they hold, and so
// may the keys that are stated for events.
func (c *fileComparison) compareSettings() {
	old, now := c.old.Config.Written, c.now.Config.Written
	all := map[string]catalog.WrittenSetting{}
	maps.Copy(all, old.Settings)
	maps.Copy(all, now.Settings)
	for _, key := range slices.Sorted(maps.Keys(all)) {
		was, is := old.Settings[key], now.Settings[key]
		told := slices.Contains([]string{"defaults", "events", "services"}, textutil.Fold(key)) && c.listed.files[all[key].At.File]
		if textutil.Fold(key) == "waive" || told || was.Digest == is.Digest {
			continue
		}
		at := location{part: File, oldPos: cmp.Or(was.At, is.At), newPos: all[key].At}.forKey(key)
		if prefix := c.unreviewedMapping(); textutil.Fold(key) == "refs" && prefix != "" {
			c.unowned.add(at, Breaking, Undecided, "references to %s now lead to other schemas. A review against a base follows the base's refs, "+
				"so a break cannot be ruled out. Compare the two with eventbook diff.", prefix)
		} else {
			c.unowned.add(at, Safe, Unclassified, "the setting %s changes.", key)
		}
	}
}

// unreviewedMapping returns a prefix that the change leads to other files, although
// both sides have been read with the same mappings. It returns "" if there is none.
func (c *fileComparison) unreviewedMapping() string {
	if !slices.Equal(c.old.Config.Refs, c.now.Config.Refs) {
		return ""
	}
	old, now := c.old.Config.Written.Refs, c.now.Config.Written.Refs
	for _, mapping := range slices.Concat(old, now) {
		was, is := folderFor(old, mapping.Prefix), folderFor(now, mapping.Prefix)
		if was == "" || was == is {
			continue
		}
		for file := range c.old.inventory {
			rest, within := strings.CutPrefix(file, was+"/")
			if moved := path.Join(is, rest); (within || was == ".") && (is == "" || c.old.contentKey(&file) != c.now.contentKey(&moved)) {
				return mapping.Prefix
			}
		}
	}
	return ""
}

// folderFor returns the folder that the start of a reference leads to, or "". The mappings have the longest prefix first.
func folderFor(mappings []catalog.RefMapping, prefix string) string {
	for _, mapping := range mappings {
		if rest, found := strings.CutPrefix(prefix, mapping.Prefix); found {
			return path.Join(mapping.Folder, rest)
		}
	}
	return ""
}
