package load

import (
	"context"

	"eventbook/catalog"
	"eventbook/catalog/source/tree"
)

// Guarded is Load for a tree with a past. A configuration that has always been empty
// is valid. One that has been emptied counts as one whose filters cannot be read,
// since a failed save would otherwise publish what they excluded.
//
// Earlier is only called for an empty configuration.
func Guarded(ctx context.Context, t tree.Tree, options Options, previous *Result, earlier Earlier) (*Result, error) {
	result, err := Load(ctx, t, options, previous)
	if err != nil {
		return nil, err
	}
	options.emptied = map[string]catalog.Finding{}
	for _, name := range result.configFiles {
		if _, faulty := result.filterFaults[name]; faulty || result.files[name] == nil || result.files[name].syntaxError == nil {
			continue
		}
		before, err := earlier(name, result)
		if err != nil {
			return nil, err
		}
		fault := *result.files[name].syntaxError
		if before != nil && before.hasSettingsIn(name) {
			options.emptied[name] = fault
		} else if options.IsShallow != nil && options.IsShallow(catalog.SourceOf(name)) {
			fault.Message = "The file is empty, and this shallow clone does not show what it held before."
			options.emptied[name] = fault
		}
	}
	if len(options.emptied) == 0 {
		return result, nil
	}
	return Load(ctx, t, options, result)
}

// hasSettingsIn reports whether a configuration states anything, or seems meant to.
func (r *Result) hasSettingsIn(name string) bool {
	_, faulty := r.filterFaults[name]
	file := r.files[name]
	return faulty || file != nil && file.parsed != nil && file.parsed.File().Root != nil
}
