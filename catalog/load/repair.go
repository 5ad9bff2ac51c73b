package load

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/source/tree"
	"eventbook/catalog/support/parallel"
)

// Earlier returns a repaired load that has a file as it was before its last change,
// or nil if nothing is known of that. Now is the load in which the file has an
// error. It must be safe for concurrent use.
type Earlier func(file string, now *Result) (*Result, error)

// repairs are what a load takes in the place of what its tree holds.
type repairs struct {
	// files holds the last good content of files that cannot be parsed, and fileErrors why they cannot.
	files      map[string]*cachedFile
	fileErrors map[string]catalog.Finding
	// parts holds, by file, parts that have the last good messages in the place of lost ones.
	parts        map[string][]*catalog.Part
	keptMessages keptMessages
}

// Repaired is Load for a catalog that people read: a mistake in a file changes
// none of its facts. A file that cannot be parsed is read as it last could be,
// and a message that a new error hides is kept as it was. The events concerned
// are marked as Unreadable, and the errors stay among the findings.
//
// Earlier is only called for files with errors. Without any, Repaired costs what Load does.
func Repaired(ctx context.Context, t tree.Tree, options Options, previous *Result, earlier Earlier) (*Result, error) {
	written, err := Guarded(ctx, t, options, previous, earlier)
	if err != nil {
		return nil, err
	}
	options.emptied = written.emptied
	r := &repairer{
		ctx: ctx, tree: t, options: options, earlier: earlier, result: written,
		repairs: repairs{
			files: map[string]*cachedFile{}, fileErrors: map[string]catalog.Finding{},
			parts: map[string][]*catalog.Part{}, keptMessages: keptMessages{},
		},
	}
	if err := r.restoreFiles(); err != nil {
		return nil, err
	}
	if err := r.restoreValues(); err != nil {
		return nil, err
	}
	if err := r.restoreMessages(); err != nil {
		return nil, err
	}
	if r.result != written {
		r.result.written = written
		r.markRepairs()
	}
	r.result.Snapshot.Unreadable = r.unreadable()
	return r.result, nil
}

// AsWritten returns the load of the files as they are, without any repair.
func (r *Result) AsWritten() *Result { return cmp.Or(r.written, r) }

// repairer is one call of Repaired.
type repairer struct {
	repairs
	ctx     context.Context
	tree    tree.Tree
	options Options
	earlier Earlier
	// result is the latest load, with the repairs so far.
	result *Result
}

func (r *repairer) loadAgain() (err error) {
	options := r.options
	options.repairs, options.Progress = r.repairs, nil
	r.result, err = Load(r.ctx, r.tree, options, r.result)
	return err
}

// lookUp returns the earlier load of each of some files that has one.
func (r *repairer) lookUp(files []string) (map[string]*Result, error) {
	type answer struct {
		result *Result
		err    error
	}
	answers, err := parallel.Map(r.ctx, files, func(file string) answer {
		result, err := r.earlier(file, r.result)
		return answer{result, err}
	})
	found := map[string]*Result{}
	for i, answer := range answers {
		err = cmp.Or(err, answer.err)
		if answer.result != nil {
			found[files[i]] = answer.result
		}
	}
	return found, err
}

// restoreFiles replaces the files that cannot be parsed. It repeats, because a
// restored file may refer to another broken one.
func (r *repairer) restoreFiles() error {
	asked := map[string]bool{}
	for {
		syntaxErrors := maps.Clone(r.result.syntaxErrors)
		maps.DeleteFunc(syntaxErrors, func(file string, _ catalog.Finding) bool { return asked[file] })
		for file := range syntaxErrors {
			asked[file] = true
		}
		earlier, err := r.lookUp(slices.Collect(maps.Keys(syntaxErrors)))
		if err != nil {
			return err
		}
		known := len(r.files)
		for file, result := range earlier {
			if good := result.parsable(file); good != nil && r.mayRestore(file, good) {
				r.files[file], r.fileErrors[file] = good, syntaxErrors[file]
			}
		}
		if len(r.files) == known {
			return nil
		}
		if err := r.loadAgain(); err != nil {
			return err
		}
	}
}

// restoreMessages keeps the messages that errors within readable files hide.
func (r *repairer) restoreMessages() error {
	var faulty []string
	for file, parts := range r.result.parts {
		if len(errorsOf(parts)) > 0 {
			faulty = append(faulty, file)
		}
	}
	earlier, err := r.lookUp(faulty)
	if err != nil {
		return err
	}
	for file, result := range earlier {
		if parts := keepHiddenMessages(r.result.parts[file], result.parts[file], result.keptMessages, r.keptMessages); parts != nil {
			r.parts[file] = parts
		}
	}
	if len(r.parts) == 0 {
		return nil
	}
	if err := r.loadAgain(); err != nil {
		return err
	}
	// The examples and the manual of a kept message have only now been opened.
	return r.restoreFiles()
}

// useRepairedParts puts the repaired parts in the place of those that were read.
func (l *loader) useRepairedParts(context.Context) error {
	if len(l.options.repairs.parts) == 0 {
		return nil
	}
	seen := map[string]int{}
	for i, part := range l.parts {
		repaired := l.options.repairs.parts[part.File]
		if seen[part.File] < len(repaired) {
			l.parts[i] = repaired[seen[part.File]]
		}
		seen[part.File]++
	}
	// Otherwise the schemas of a kept message would become events of their own.
	for message := range l.options.repairs.keptMessages {
		for _, file := range message.Files() {
			l.used[file] = true
		}
	}
	return nil
}

// markRepairs says on the snapshot, which nobody has seen yet, what is not current.
func (r *repairer) markRepairs() {
	snapshot := r.result.Snapshot
	r.result.keptMessages = r.keptMessages
	for _, service := range snapshot.Services {
		files := slices.Clone(service.Files)
		if service.Manual != nil {
			files = append(files, service.Manual.At.File)
		}
		service.Unreadable = r.firstError(files)
	}
	for _, event := range snapshot.Events {
		for _, version := range event.Versions {
			version.Unreadable = cmp.Or(r.firstError(version.Files()), version.Service.Unreadable)
			if reason, kept := r.keptMessages[version.Message]; kept {
				version.Unreadable = &reason.cause
			}
			if version.Unreadable != nil {
				version.Revision = catalog.DigestOf(version.Revision.String(), version.Unreadable.Message)
				if written := r.result.written.Snapshot.Event(event.ID); written != nil {
					version.AsWritten = written.AtVersion(version.Version())
				}
			}
		}
	}
	digests := []string{snapshot.Digest.String(), r.result.written.Snapshot.Digest.String()}
	for _, file := range slices.Sorted(maps.Keys(r.parts)) {
		digests = append(digests, r.parts[file][0].Digest.String())
	}
	snapshot.Digest = catalog.DigestOf(digests...)
}

func (r *repairer) firstError(files []string) *catalog.Finding {
	for _, file := range files {
		if cause, restored := r.fileErrors[file]; restored {
			return &cause
		}
	}
	return nil
}

// unreadable returns the errors of all files that count and cannot be read in
// full, with or without a last good state. It adds them to the findings too.
func (r *repairer) unreadable() catalog.Findings {
	snapshot := r.result.Snapshot
	var all catalog.Findings
	for _, reason := range r.keptMessages {
		all.Add(reason.cause)
	}
	for file, cause := range r.fileErrors {
		if r.result.used[file] || snapshot.Files.Used(file) || slices.Contains(r.result.configFiles, file) {
			all.Add(cause)
		}
	}
	if len(all) > 0 {
		snapshot.Findings = slices.Concat(snapshot.Findings, all).Sorted()
	}
	all.Add(r.result.withheld...)
	for file, cause := range r.result.syntaxErrors {
		if !slices.Contains(r.result.configFiles, file) && slices.Contains(snapshot.Findings, cause) {
			all.Add(cause)
		}
	}
	return all.Sorted()
}
