package load

import (
	"context"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/source/tree"
)

// Guarded is Load for a tree with a past, which tells a file that has been emptied from one
// that was always empty. An emptied contract is an error, whatever its name. An emptied
// configuration counts as one whose filters cannot be read, since a failed save would
// otherwise publish what they excluded.
//
// Earlier is only called for empty files.
func Guarded(ctx context.Context, t tree.Tree, options Options, previous *Result, earlier Earlier) (*Result, error) {
	result, err := Load(ctx, t, options, previous)
	if err != nil {
		return nil, err
	}
	options.emptied = result.emptiedContracts(earlier)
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

// emptiedContracts returns an error for each empty file that was a contract, and that nothing reports yet.
func (r *Result) emptiedContracts(earlier Earlier) map[string]catalog.Finding {
	emptied := map[string]catalog.Finding{}
	for name, fault := range r.syntaxErrors {
		if fault.Message != emptyMessage || r.used[name] || slices.Contains(r.configFiles, name) {
			continue
		}
		// Most empty files never were contracts, so a past that cannot be read does not fail the load.
		if before, err := earlier(name, r); err == nil && before != nil && len(before.parts[name]) > 0 {
			emptied[name] = fault
		}
	}
	return emptied
}

// isEmptiedContract reports whether Guarded has found a file to be one.
func (l *loader) isEmptiedContract(name string) bool {
	_, emptied := l.options.emptied[name]
	return emptied && !slices.Contains(l.result.configFiles, name)
}

// hasSettingsIn reports whether a configuration states anything, or seems meant to.
func (r *Result) hasSettingsIn(name string) bool {
	_, faulty := r.filterFaults[name]
	file := r.files[name]
	return faulty || file != nil && file.parsed != nil && file.parsed.File().Root != nil
}
