package history_test

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/history"
	"eventbook/catalog/load"
	"eventbook/catalog/source"
	"eventbook/catalog/source/git/gittest"
	"eventbook/catalog/source/tree"
)

// service returns a txtar file with a document that sends messages, each given as "name payload".
func service(file, title, version string, messages ...string) string {
	text := fmt.Sprintf("-- %s --\nasyncapi: 2.6.0\ninfo: {title: %s, version: %s}\nchannels:\n", file, title, version)
	for i, message := range messages {
		name, payload, _ := strings.Cut(message, " ")
		text += fmt.Sprintf("  ships.%d: {subscribe: {message: {name: %s, payload: %s}}}\n", i, name, payload)
	}
	return text
}

func fields(names ...string) string {
	return "{type: object, properties: {" + strings.Join(names, ": {type: string}, ") + ": {type: string}}}"
}

func open(t testing.TB, dir string, options load.Options) *history.History {
	t.Helper()
	folder, err := tree.OpenFolder(t.Context(), dir)
	must(t, err)
	set := source.New(t.Context(), folder, source.Options{Cache: t.TempDir(), AllowPaths: []string{filepath.Dir(dir)}})
	t.Cleanup(set.Close)
	files, err := set.Scan(t.Context())
	must(t, err)
	set.Configure(files)
	must(t, set.WaitForFirstAttempts(t.Context()))
	log, err := history.ReadLog(t.Context(), set.View(files).WithHead(t.Context()), nil)
	must(t, err)
	h, err := history.Open(t.Context(), log, load.Options{}, &catalog.Config{Exclude: options.Exclude}, nil)
	must(t, err)
	return h
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readAll(t testing.TB, h *history.History, earlier *history.Archive) *history.Archive {
	t.Helper()
	archive, err := h.ReadAll(t.Context(), earlier)
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

func summarize(trail []*history.Entry) (lines []string) {
	for _, entry := range trail {
		lines = append(lines, fmt.Sprintf("%s: %s %s@%s", entry.Commit.Subject, entry.Kind, entry.ID, entry.Version))
	}
	return lines
}

// wantChangelog checks an event's trail, read alone and read with all the others,
// and that each state can be loaded again with the pin that it had.
func wantChangelog(t *testing.T, dir, id string, want ...string) *history.Archive {
	t.Helper()
	h := open(t, dir, load.Options{})
	if event := h.Head.Event(id); event != nil {
		alone, err := h.Changelog(t.Context(), id)
		if got := summarize(alone); err != nil || !slices.Equal(got, want) {
			t.Fatalf("alone: %q, %v\nwant:  %q", got, err, want)
		}
		if alone.Version(event.Version()).Pin != event.Pin() {
			t.Error("the pin of the latest state is not in the trail")
		}
	}
	archive := readAll(t, h, nil)
	if got := summarize(archive.Changelog(id)); !slices.Equal(got, want) {
		t.Fatalf("with all: %q\nwant:     %q", got, want)
	}
	for _, entry := range archive.Changelog(id) {
		if event, err := h.Load(t.Context(), entry); err != nil || event.Pin() != entry.Pin {
			t.Errorf("%s cannot be loaded again: %v", entry.Commit.Subject, err)
		}
	}
	return archive
}

func commit(repo *gittest.Repository, subject, archive string) {
	repo.Write(archive)
	repo.Commit(subject)
}

func TestAChangeToASubtypeAloneIsInTheChangelog(t *testing.T) {
	ships := func(tonnage string) string {
		return service("port.yaml", "Port", "1.0.0", "Docked {$ref: 'ships.yaml#/Ship'}") + "-- ships.yaml --\n" +
			"Ship: {discriminator: kind, properties: {kind: {type: string}}}\n" +
			"Tanker: {allOf: [{$ref: '#/Ship'}, {properties: {tonnage: {type: " + tonnage + "}}}]}\n"
	}
	repo := gittest.New(t, ships("integer"))
	commit(repo, "Retype", ships("string"))
	wantChangelog(t, repo.Dir, "port/docked", "Retype: edited port/docked@1.0.0", "Start: added port/docked@1.0.0")
}

func TestAMistypedValueOrVersionKeyIsNotInTheChangelog(t *testing.T) {
	good := service("port.yaml", "Port", "1.0.0", "Docked "+fields("ship")) + "-- Docked.md --\n---\nretention: 7 days\n---\n"
	repo := gittest.New(t, good)
	for _, slip := range [][2]string{{"asyncapi:", "asyncap:"}, {"string", "strng"}, {"7 days", "7 dys"}} {
		commit(repo, "Slip", strings.Replace(good, slip[0], slip[1], 1))
		wantChangelog(t, repo.Dir, "port/docked", "Start: added port/docked@1.0.0")
		commit(repo, "Mend", good)
	}
	wantChangelog(t, repo.Dir, "port/docked", "Start: added port/docked@1.0.0")
}

func TestVersionsFollowMovesAndReferencedFiles(t *testing.T) {
	repo := gittest.New(t, service("api/port.yaml", "Port", "1.0.0", "Docked {$ref: docked.yaml}", "Left {}")+"-- api/docked.yaml --\n"+fields("ship"))
	commit(repo, "Berth", service("api/port.yaml", "Port", "1.1.0", "Docked {$ref: docked.yaml}", "Left {}")+"-- api/docked.yaml --\n"+fields("ship", "berth"))
	commit(repo, "Other", service("api/port.yaml", "Port", "1.1.0", "Docked {$ref: docked.yaml}", "Left "+fields("a"))+"-- main.go --\n")
	commit(repo, "Tide", "-- api/docked.yaml --\n"+fields("ship", "berth", "tide"))
	commit(repo, "Reorder", "-- api/docked.yaml --\n"+fields("tide", "ship", "berth"))
	repo.Git("mv", "api", "contracts")
	repo.Commit("Move")
	commit(repo, "Explain", "-- contracts/Docked.md --\nThe lines are fast.\n")
	repo.Git("rm", "-q", "contracts/Docked.md")
	repo.Commit("Unexplain")

	trail := wantChangelog(t, repo.Dir, "port/docked", "Unexplain: edited port/docked@1.1.0", "Explain: edited port/docked@1.1.0",
		"Tide: edited port/docked@1.1.0", "Berth: raised port/docked@1.1.0", "Start: added port/docked@1.0.0").Changelog("port/docked")
	h := open(t, repo.Dir, load.Options{})
	timeline, err := h.WithWorktree(h.Head).Timeline(t.Context(), "port/docked")
	if err != nil {
		t.Fatal(err)
	}
	since := timeline.FieldOrigins(timeline.Versions[0])
	if len(since) != 2 || since["berth"] != (history.FieldOrigin{Version: "1.1.0"}) || since["tide"].Edit.Commit.Subject != "Tide" {
		t.Errorf("since = %v", since)
	}
	if got := timeline.EditsWithoutNewVersion("1.1.0"); got != 1 || !trail[2].NeedsNewVersion() {
		t.Errorf("edited %d times without being raised, want once", got)
	}
	if versions := trail.Versions(); len(versions) != 2 || versions[0] != trail[0] || trail[0].Commit.Author != "Depot team" {
		t.Errorf("versions = %q", summarize(versions))
	}
}

func TestRenamedEventsAndServicesAreFollowed(t *testing.T) {
	repo := gittest.New(t, service("port.yaml", "Port", "1.0.0", "Docked "+fields("ship", "berth")))
	commit(repo, "Event", service("port.yaml", "Port", "1.0.0", "Moored "+fields("ship", "berth")))
	repo.Git("rm", "-q", "port.yaml")
	commit(repo, "Service", service("harbour/api.yaml", "Harbour", "2.0.0", "Moored "+fields("ship")))
	archive := wantChangelog(t, repo.Dir, "harbour/moored",
		"Service: raised harbour/moored@2.0.0", "Event: edited port/moored@1.0.0", "Start: added port/docked@1.0.0")
	if archive.Successor("port/docked") != "harbour/moored" || archive.ServiceSuccessor("port") != "harbour" {
		t.Errorf("port/docked leads to %q, and port to %q", archive.Successor("port/docked"), archive.ServiceSuccessor("port"))
	}
}

func TestADeletedEventKeepsItsLastState(t *testing.T) {
	crew := "-- crew.yaml --\nasyncapi: 2.6.0\ninfo: {title: Crew, version: 1.0.0}\nchannels:\n  pay: {subscribe: {message: {name: Paid}}}\n"
	repo := gittest.New(t, service("port.yaml", "Port", "1.0.0", "Docked {}")+service("tugs.yaml", "Tugs", "1.0.0", "Towed "+fields("tug"))+
		crew+"  ships.0: {publish: {message: {name: Docked}}}\n")
	repo.Git("rm", "-q", "tugs.yaml")
	commit(repo, "Drop", crew)
	archive := wantChangelog(t, repo.Dir, "tugs/towed", "Drop: removed tugs/towed@1.0.0", "Start: added tugs/towed@1.0.0")
	if trail := archive.Changelog("crew/docked"); trail != nil {
		t.Errorf("ending a subscription is taken for a removal: %q", summarize(trail))
	}
	withheld := readAll(t, open(t, repo.Dir, load.Options{Exclude: catalog.Patterns{"tugs.yaml"}}), archive)
	if trail := withheld.Changelog("tugs/towed"); trail != nil {
		t.Errorf("an excluded file shows: %q", summarize(trail))
	}
}

func TestSyntaxErrorIsNotARemoval(t *testing.T) {
	repo := gittest.New(t, service("port.yaml", "Port", "1.0.0", "Docked "+fields("ship")))
	commit(repo, "Slip", "-- port.yaml --\nasyncapi: 2.6.0\ninfo: [\n")
	commit(repo, "Mend", service("port.yaml", "Port", "1.1.0", "Docked "+fields("ship", "berth")))
	wantChangelog(t, repo.Dir, "port/docked", "Mend: raised port/docked@1.1.0", "Start: added port/docked@1.0.0")
}

func TestAMergeIsOneChangeInASubfolder(t *testing.T) {
	repo := gittest.New(t, service("api/port.yaml", "Port", "1.0.0", "Docked {}"))
	repo.Git("switch", "-q", "-c", "next")
	commit(repo, "Try", service("api/port.yaml", "Port", "1.0.1", "Docked {}"))
	commit(repo, "Settle", service("api/port.yaml", "Port", "1.1.0", "Docked {}"))
	repo.Git("switch", "-q", "main")
	commit(repo, "Elsewhere", service("other.yaml", "Port", "9.0.0", "Docked {}"))
	repo.Git("merge", "-q", "--no-ff", "-m", "Merge", "next")
	wantChangelog(t, repo.Path("api"), "port/docked", "Merge: raised port/docked@1.1.0", "Start: added port/docked@1.0.0")
}

func TestBareSchemasHaveHistoryAndFingerprints(t *testing.T) {
	record := "-- docked.avsc --\n" + `{"type": "record", "name": "Docked", "namespace": "port", "fields": [{"name": "ship", "type": "%s"}]}`
	repo := gittest.New(t, fmt.Sprintf(record, "int"))
	commit(repo, "Widen", fmt.Sprintf(record, "long"))
	archive := wantChangelog(t, repo.Dir, "port/docked", "Widen: edited port/docked@", "Start: added port/docked@")
	first := archive.Changelog("port/docked")[1]
	if found := archive.WithFingerprint(first.Fingerprint); len(found) != 1 || found[0] != first {
		t.Errorf("the fingerprint %q finds %q", first.Fingerprint, summarize(found))
	}
}

func TestReadAllReusesAnEarlierArchive(t *testing.T) {
	repo := gittest.New(t, service("port.yaml", "Port", "1.0.0", "Docked "+fields("ship", "berth")))
	earlier := readAll(t, open(t, repo.Dir, load.Options{}), nil)
	commit(repo, "Rename", service("port.yaml", "Port", "1.1.0", "Moored "+fields("ship", "berth")))
	later := readAll(t, open(t, repo.Dir, load.Options{}), earlier)
	cold := readAll(t, open(t, repo.Dir, load.Options{}), nil)
	if got := later.Changelog("port/moored"); !slices.Equal(summarize(got), summarize(cold.Changelog("port/moored"))) || got[1] != earlier.Entries[0] {
		t.Errorf("trail = %q", summarize(got))
	}
}

func TestShallowCloneIsReported(t *testing.T) {
	origin := gittest.New(t, service("port.yaml", "Port", "1.0.0", "Docked {}"))
	commit(origin, "Raise", service("port.yaml", "Port", "1.1.0", "Docked {}"))
	clone := gittest.Folder(t, "")
	clone.Git("clone", "-q", "--depth=1", "file://"+origin.Dir, ".")
	if archive := readAll(t, open(t, clone.Dir, load.Options{}), nil); !archive.Shallow() || len(archive.ReliableEntries()) > 0 {
		t.Error("a shallow clone's first commit counts as adding the event")
	}
	if readAll(t, open(t, origin.Dir, load.Options{}), nil).Shallow() {
		t.Error("a whole repository counts as shallow")
	}
}

func TestARenameThatAlsoChangesFieldsIsFollowed(t *testing.T) {
	repo := gittest.New(t, service("port.yaml", "Port", "1.0.0", "Docked "+fields("ship", "berth"), "Left "+fields("ship", "berth", "tide")))
	commit(repo, "Both", service("port.yaml", "Port", "2.0.0", "Moored "+fields("ship", "berth", "lines"), "Paid "+fields("ship", "fee")))
	archive := wantChangelog(t, repo.Dir, "port/moored", "Both: raised port/moored@2.0.0", "Start: added port/docked@1.0.0")
	if other := archive.Successor("port/left"); other != "" {
		t.Errorf("an event with other fields is taken for a rename: %s", other)
	}
}

func TestDeletedManualIsAChange(t *testing.T) {
	repo := gittest.New(t, service("port/api.yaml", "Port", "1.0.0", "Docked {}")+"-- port/manual.md --\n---\nretention: 7d\n---\n")
	repo.Git("rm", "-q", "port/manual.md")
	repo.Commit("Drop the manual")
	archive := wantChangelog(t, repo.Dir, "port/docked", "Drop the manual: edited port/docked@1.0.0", "Start: added port/docked@1.0.0")
	if impact := archive.Entries[0].Impact(); impact != history.Breaks {
		t.Errorf("losing the retention has the impact %d", impact)
	}
}

func TestLongHistoryIsTheSameOnAnyNumberOfCores(t *testing.T) {
	var states []map[string]string
	for n := range 450 {
		files := map[string]string{}
		for pier := range 3 {
			name := fmt.Sprintf("pier%d.yaml", pier)
			_, files[name], _ = strings.Cut(service(name, name, fmt.Sprintf("1.%d.0", (n+pier)/3), fmt.Sprintf("Moored%d {}", pier)), "\n")
		}
		states = append(states, files)
	}
	repo := gittest.New(t, "")
	importStates(t, repo, states)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := summarize(readAll(t, open(t, repo.Dir, load.Options{}), nil).Entries)
	runtime.GOMAXPROCS(2)
	together := summarize(readAll(t, open(t, repo.Dir, load.Options{}), nil).Entries)
	if len(alone) != 452 || !slices.Equal(together, alone) {
		t.Errorf("one core finds %d entries and two find %d, want the same 452", len(alone), len(together))
	}
}

func TestALaterExampleDoesNotDecideAnEarlierHome(t *testing.T) {
	repo := gittest.New(t, service("crew/api.yaml", "Crew", "1.0.0", "Docked {}")+service("port/api.yaml", "Port", "1.0.0", "Docked {}"))
	commit(repo, "Example", "-- port/examples/Docked/usual.json --\n{}")
	entries := readAll(t, open(t, repo.Dir, load.Options{}), nil).Entries
	if first := entries[len(entries)-1]; first.Kind != history.Added || first.ID != "crew/docked" {
		t.Errorf("the history is %q, want it to start with crew/docked", summarize(entries))
	}
}

func TestAKeptMessageKeepsItsBrokenExample(t *testing.T) {
	document := "-- port/api.yaml --\nasyncapi: 2.6.0\ninfo: {title: Port, version: 1.0.0}\n" +
		"channels: {ships: {subscribe: {message: {$ref: '#/components/messages/m'}}}}\ncomponents: {messages: {m: {name: Docked}}}\n"
	const example = "-- port/examples/Docked/usual.json --\n"
	repo := gittest.New(t, document+example+`{"ship": "Skua"}`)
	commit(repo, "Slip twice", strings.Replace(document, "messages/m", "messages/n", 1)+example+`{"ship": `)
	wantChangelog(t, repo.Dir, "port/docked", "Start: added port/docked@1.0.0")
}

func TestATypeThatIsBrokenAndThenDeletedStaysInTheEventsThatUseIt(t *testing.T) {
	const tug = `{"type": "record", "name": "Tug", "namespace": "tugs", "fields": [{"name": "id", "type": "long"}]}`
	repo := gittest.New(t, "-- tug.avsc --\n"+tug)
	commit(repo, "Slip", "-- tug.avsc --\n"+strings.Replace(tug, `"record"`, `[{"record"`, 1))
	commit(repo, "Tow", "-- towed.avsc --\n"+`{"type": "record", "name": "Towed", "namespace": "tugs", "fields": [{"name": "tug", "type": "Tug"}]}`)
	repo.Git("rm", "-q", "tug.avsc")
	commit(repo, "Delete", "")
	wantChangelog(t, repo.Dir, "tugs/towed", "Tow: added tugs/towed@")
}
