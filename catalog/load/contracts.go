package load

import (
	"cmp"
	"context"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/driver"
	"eventbook/catalog/support/parallel"
)

// readContracts reads the files whose format has a reader of its own.
func (l *loader) readContracts(ctx context.Context) error {
	return l.readContractFiles(ctx, slices.DeleteFunc(slices.Clone(l.contractFiles), l.isFragment))
}

// readFragments reads the files of a fallback format that no document uses.
func (l *loader) readFragments(ctx context.Context) error {
	if !slices.ContainsFunc(l.contractFiles, l.isFragment) {
		return nil
	}
	borrowed := l.borrowedFiles()
	claimed := l.claimedFiles(borrowed)
	unused := slices.DeleteFunc(slices.Clone(l.contractFiles), func(name string) bool {
		return !l.isFragment(name) || claimed[name] || l.used[name] && !borrowed[name]
	})
	if err := l.readUnlistedMessages(ctx, unused); err != nil {
		return err
	}
	return l.readContractFiles(ctx, unused)
}

func (l *loader) isFragment(name string) bool { return l.formatOf(name).Fallback }

func (l *loader) readContractFiles(ctx context.Context, names []string) error {
	readings, err := parallel.Map(ctx, names, l.readContract)
	if err != nil {
		return err
	}
	claimed := map[string]bool{}
	for i, r := range readings {
		l.result.contracts[names[i]] = r
		for _, part := range r.value {
			for _, file := range part.CoveredFiles {
				claimed[file] = claimed[file] || file != part.File
			}
		}
	}
	for i, r := range readings {
		if l.rivalOf(names[i]) != nil {
			if len(r.value)+len(r.failure) == 0 {
				continue
			}
			l.schemaFiles = slices.DeleteFunc(l.schemaFiles, func(name string) bool { return name == names[i] })
		}
		if !claimed[names[i]] {
			l.parts = append(l.parts, r.value...)
			acceptResult(l, r)
		}
	}
	return nil
}

func (l *loader) readContract(path string) *readResult[[]*catalog.Part] {
	format, settings := cmp.Or(l.rivalOf(path), l.formatOf(path)), driver.SettingsFor(l.config, path)
	read := func(files document.Files, file *document.File) []*catalog.Part {
		return format.Read(files, file, settings)
	}
	return readOrReuse(l.fileCache, l.previous.contracts[path], path, settings, read, func(parts []*catalog.Part, digest catalog.Digest) {
		for _, part := range parts {
			part.SetSource(path, format.FileFormat, digest)
		}
	})
}
