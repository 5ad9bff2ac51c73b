package history

import (
	"cmp"
	"context"
	"path"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format"
	"eventbook/catalog/load"
	"eventbook/catalog/support/memo"
)

const (
	// maxBrokenEdits is how many times in a row a file may be edited without
	// being mended, and still have its last good state found.
	maxBrokenEdits = 20
	// maxSearchedChanges is how many changes to other files are looked through for a lost definition.
	maxSearchedChanges = 500
	// maxEarlierFiles is how many answers are kept, and maxParsedEarlierFiles how many loads on the way to them.
	maxEarlierFiles       = 512
	maxParsedEarlierFiles = 64
)

// LastGood finds in a log how a file with an error was before. Its answers
// depend on the commits alone, so they are the same after a restart, and history
// agrees with what the portal showed. It is safe for concurrent use.
type LastGood struct {
	log     *Log
	options load.Options
	// answers and parsed hold loads of one file. Those in parsed only save work.
	answers, parsed *memo.Cache[fileAt, *load.Result]
	// lacking holds the files that loads have asked for, and that this clone lacks.
	lacking  lackingFiles
	declared memo.Map[fileAt, []link]
}

// fileAt is one file in one state of the log.
type fileAt struct {
	file string
	state
}

// NewLastGood returns a finder that loads files with some options.
func NewLastGood(log *Log, options load.Options) *LastGood {
	options.Progress = nil
	// The load that asks has its own filters, so a commit whose filters are broken withholds nothing.
	options.StandInFilters = cmp.Or(options.StandInFilters, &catalog.Config{})
	return &LastGood{
		log: log, options: options,
		answers: memo.NewCache[fileAt, *load.Result](maxEarlierFiles, nil),
		parsed:  memo.NewCache[fileAt, *load.Result](maxParsedEarlierFiles, nil),
	}
}

// Committed is a load.Earlier for a work tree. It returns a file as the latest commit has it.
func (g *LastGood) Committed(ctx context.Context, file string, now *load.Result) (*load.Result, error) {
	return g.answer(ctx, fileAt{file: file}, now)
}

// load returns some files in a state, or for nil all of them, with the last good contracts in the place of broken ones.
func (g *LastGood) load(ctx context.Context, at state, only []string, previous *load.Result) (*load.Result, error) {
	options := g.options
	options.Only = only
	files := g.log.tree(at)
	defer func() { g.lacking.add(g.log.lackingIn(files, at.position)...) }()
	return load.Repaired(ctx, files, options, previous, func(file string, now *load.Result) (*load.Result, error) {
		before, err := g.beforeLastChange(ctx, fileAt{file, at}, now)
		if err != nil {
			return nil, err
		}
		return g.answer(ctx, before, now)
	})
}

func (g *LastGood) answer(ctx context.Context, at fileAt, similar *load.Result) (*load.Result, error) {
	// Several callers share the work, so none of them may cancel it.
	return g.answers.Get(context.WithoutCancel(ctx), at, func() (*load.Result, error) {
		search := lastGoodSearch{LastGood: g, ctx: context.WithoutCancel(ctx)}
		return search.repaired(at, similar, maxBrokenEdits)
	})
}

// asWritten loads one file without repairs. It returns nil if there is no such file.
func (g *LastGood) asWritten(ctx context.Context, at fileAt, similar *load.Result) (*load.Result, error) {
	if g.log.lastEdit(at.file, at.position).entry.Blob == "" {
		return nil, nil
	}
	ctx = context.WithoutCancel(ctx)
	return g.parsed.Get(ctx, at, func() (*load.Result, error) {
		return load.Load(ctx, g.log.tree(at.state), g.options.ForFile(at.file), similar)
	})
}

// beforeLastChange returns a file as it was before the last change to it, or to anything that it reads.
func (g *LastGood) beforeLastChange(ctx context.Context, at fileAt, now *load.Result) (fileAt, error) {
	reading := now.Reading(at.file)
	last := g.log.lastEdit(at.file, at.position).position
	inputs := reading.Opened
	for _, name := range catalog.ConfigFiles() {
		inputs = append(inputs, name, path.Join(catalog.SourceFolder(catalog.SourceOf(at.file)), name))
	}
	for _, input := range inputs {
		last = min(last, g.log.lastEdit(input, at.position).position)
	}
	last, err := g.lastLostAnswer(ctx, reading.Searched, at.position, last)
	return fileAt{at.file, state{position: last + 1}}, err
}

// lastLostAnswer returns the first position in a range at which a search may have lost a file
// that it used to find, or the end of the range. Such a file is among no recorded inputs now.
func (g *LastGood) lastLostAnswer(ctx context.Context, searched []document.Symbol, from, to int) (int, error) {
	wanted, wantsDeclared := map[link]bool{}, false
	for _, symbol := range searched {
		wanted[link{searchLink, searchName(symbol)}] = true
		// A URL that leads nowhere is no error, so it hides nothing.
		wantsDeclared = wantsDeclared || symbol.Kind == document.AvroName
	}
	looked := 0
	for position := from; position < to && len(wanted) > 0 && looked < maxSearchedChanges; position++ {
		for _, changed := range g.log.steps[position].Files {
			if changed.Added || !format.Candidate(changed.Path) {
				continue
			}
			looked++
			var lost []link
			if changed.Blob == "" {
				lost = listingLinks(changed.Path)
			}
			if wantsDeclared {
				lost = append(lost, g.declaredBy(fileAt{changed.Path, state{position: position + 1}})...)
			}
			if slices.ContainsFunc(lost, func(l link) bool { return wanted[l] }) {
				return position, nil
			}
		}
	}
	return to, ctx.Err()
}

// declaredBy returns the names by which others find a file. A broken file has those of its last good state.
func (g *LastGood) declaredBy(at fileAt) []link {
	return g.declared.Get(at, func() (links []link) {
		symbols, broken := load.Declared(g.log.tree(at.state), at.file)
		for edits, earlier := 1, at.state; broken && edits < maxBrokenEdits; edits++ {
			earlier.position = g.log.lastEdit(at.file, earlier.position).position + 1
			symbols, broken = load.Declared(g.log.tree(earlier), at.file)
		}
		for _, symbol := range symbols {
			links = append(links, link{searchLink, searchName(symbol)})
		}
		return links
	})
}

// lastGoodSearch goes back through the edits of a file, and of the broken files that it reads.
type lastGoodSearch struct {
	*LastGood
	ctx   context.Context
	found memo.Map[searchStep, *load.Result]
}

type searchStep struct {
	fileAt
	editsLeft int
}

func (s *lastGoodSearch) repaired(at fileAt, similar *load.Result, editsLeft int) (*load.Result, error) {
	return s.found.Try(searchStep{at, editsLeft}, func() (*load.Result, error) {
		written, err := s.asWritten(s.ctx, at, similar)
		if written == nil || editsLeft == 1 {
			return written, err
		}
		return load.Repaired(s.ctx, s.log.tree(at.state), s.options.ForFile(at.file), written, func(file string, now *load.Result) (*load.Result, error) {
			before, err := s.beforeLastChange(s.ctx, fileAt{file, at.state}, now)
			if err != nil {
				return nil, err
			}
			return s.repaired(before, now, editsLeft-1)
		})
	})
}
