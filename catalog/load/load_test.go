package load_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/load"
	"eventbook/catalog/load/loadtest"
	"eventbook/catalog/source/git/gittest"
	"eventbook/catalog/source/tree"
)

// publisher returns a txtar file in which a service sends Docked with a payload.
func publisher(file, title, payload string) string {
	return fmt.Sprintf("-- %s --\nasyncapi: 2.6.0\ninfo: {title: %s, version: 1.0.0}\nchannels:\n  %[2]s.docked:\n"+
		"    subscribe:\n      message:\n        name: Docked\n        payload: %[3]s\n", file, title, payload)
}

const berth = "type: object\nproperties: {berth: {type: string}}\n"

func folder(t testing.TB, dir string, options load.Options) *catalog.Snapshot {
	t.Helper()
	opened, err := tree.OpenFolder(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	files, err := opened.Scan(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	result, err := load.Load(t.Context(), files, options, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result.Snapshot
}

func ids(snapshot *catalog.Snapshot) (found []string) {
	for _, event := range snapshot.Events {
		found = append(found, event.ID)
	}
	return found
}

func places(findings catalog.Findings) (found []string) {
	for _, finding := range findings {
		found = append(found, fmt.Sprintf("%s %s:%d", finding.Rule, finding.File, finding.Line))
	}
	return found
}

func want(t *testing.T, got []string, wanted ...string) {
	t.Helper()
	if !slices.Equal(got, wanted) {
		t.Errorf("got %q, want %q", got, wanted)
	}
}

func TestBrokenFileDoesNotHideOtherFiles(t *testing.T) {
	snapshot := loadtest.Snapshot(t, publisher("good.yaml", "Port", "{$ref: berth.yaml}")+publisher("hurt.yaml", "Crew", "{$ref: gone.yaml}")+
		"-- berth.yaml --\n"+berth+"-- bad.yaml --\nasyncapi: 3.0.0\ninfo:\n  title: a: b\n"+
		"-- chart/values.yaml --\nproperties: {{ .Values.properties }\n-- package.json --\n{\"name\": \"x\"}\n")
	want(t, ids(snapshot), "crew/docked", "port/docked")
	want(t, places(snapshot.Findings), "syntax bad.yaml:3", "broken-reference hurt.yaml:8")
	want(t, places(snapshot.Event("crew/docked").Findings), "broken-reference hurt.yaml:8")
	want(t, places(snapshot.Event("port/docked").Findings))
}

func TestIncludeChoosesContractsButReferencesReachEverything(t *testing.T) {
	dir := gittest.Folder(t, publisher("a/port.yaml", "Port", "{$ref: ../types/berth.yaml}")+publisher("b/crew.yaml", "Crew", "{}")+
		publisher("c/old.yaml", "Old", "{}")+"-- types/berth.yaml --\n"+berth+"-- eventbook.yaml --\nexclude: [c]\n").Dir
	snapshot := folder(t, dir, load.Options{Include: catalog.Patterns{"a/*", "c/*"}})
	want(t, ids(snapshot), "port/docked")
	if snapshot.Events[0].Fields().Find("berth") == nil {
		t.Error("the reference was not followed")
	}
	want(t, ids(folder(t, dir, load.Options{Exclude: catalog.Patterns{"**/port.yaml", "types"}})), "crew/docked")
}

func TestURLsResolveThroughIDsAndMappings(t *testing.T) {
	snapshot := loadtest.Snapshot(t, publisher("a.yaml", "A", "{$ref: 'https://example.com/ids/berth'}")+
		publisher("b.yaml", "B", "{$ref: 'https://example.com/copy/berth.yaml'}")+publisher("c.yaml", "C", "{$ref: 'https://example.com/gone.json'}")+
		"-- named.yaml --\n$id: https://example.com/ids/berth\n"+berth+"-- vendored/berth.yaml --\n"+berth+
		"-- eventbook.yaml --\nrefs: {'https://example.com/copy/': vendored}\n")
	for _, id := range []string{"a/docked", "b/docked"} {
		if snapshot.Event(id).Fields().Find("berth") == nil {
			t.Errorf("%s has no fields", id)
		}
	}
	want(t, places(snapshot.Findings), "remote-reference c.yaml:8")
}

func TestNothingOutsideOrIgnoredIsReadOrServed(t *testing.T) {
	const secret = "type: object\nproperties: {secret: {type: string}}\n"
	var archive strings.Builder
	for i, ref := range []string{"../outside.yaml", "ignored.yaml", "link.yaml", "../.git/config", "/../outside.yaml", "file:///etc/hostname"} {
		archive.WriteString(publisher(fmt.Sprintf("api/%d.yaml", i), fmt.Sprintf("S%d", i), "{$ref: '"+ref+"'}"))
	}
	repo := gittest.New(t, archive.String()+"-- outside.yaml --\n"+secret+"-- api/ignored.yaml --\n"+secret+"-- .gitignore --\nignored.*\n"+
		"-- api/manual.md --\n![](map.png) ![](ignored.png) ![](../outside.png) [settings](app.env) ![](link.png)\n"+
		"-- api/map.png --\n-- api/ignored.png --\n-- outside.png --\n-- api/app.env --\n-- api/unlinked.png --\n")
	for link, target := range map[string]string{"api/link.yaml": "../outside.yaml", "api/link.png": "app.env"} {
		if err := os.Symlink(target, repo.Path(link)); err != nil {
			t.Fatal(err)
		}
	}
	snapshot := folder(t, repo.Path("api"), load.Options{})
	for _, event := range snapshot.Events {
		if len(event.Fields().Rows) > 0 || len(event.Findings) != 1 {
			t.Errorf("%s has the fields %v and the findings %v", event.ID, event.Fields().Rows, event.Findings)
		}
	}
	var served []string
	for _, name := range []string{"map.png", "ignored.png", "../outside.png", "app.env", "unlinked.png", "link.png", "link.yaml", "0.yaml"} {
		if _, err := snapshot.Files.Read(name); err == nil {
			served = append(served, name)
		}
	}
	want(t, served, "map.png", "0.yaml")
}

func TestCodeownersAboveASubfolderCounts(t *testing.T) {
	repo := gittest.New(t, publisher("api/port.yaml", "Port", "{}")+"-- .github/CODEOWNERS --\n* @acme/all\n/api/port.yaml @acme/quay\n")
	if owner := folder(t, repo.Path("api"), load.Options{}).Events[0].Owner; owner == nil || owner.Name != "@acme/quay" {
		t.Errorf("owner = %+v", owner)
	}
}

func TestEveryDocumentOfAFileIsRead(t *testing.T) {
	_, second, _ := strings.Cut(publisher("x", "Crew", "{}"), "\n")
	want(t, ids(loadtest.Snapshot(t, publisher("all.yaml", "Port", "{}")+"---\n"+second)), "crew/docked", "port/docked")
}

func TestServedFileOmitsServerPasswords(t *testing.T) {
	const head = "asyncapi: 2.6.0\ninfo: {title: Port, version: 1.0.0}\nchannels: {}\nservers:\n  one:\n    protocol: amqp\n    "
	for written, want := range map[string]string{
		"url: amqp://crew:h@wser@mq.example.com:5672/dock": "url: amqp://mq.example.com:5672/dock",
		`"host": "crew:hawser@mq.example.com"`:             `"host": "mq.example.com"`,
		"url: 'redis://:hawser@mq.example.com'":            "url: 'redis://mq.example.com'",
		"url: amqp://{user}:{password}@mq.example.com":     "url: amqp://{user}:{password}@mq.example.com",
		"url: https://mq.example.com/@crew":                "url: https://mq.example.com/@crew",
		"url: https://mq.example.com:8443/@crew":           "url: https://mq.example.com:8443/@crew",
		"url: mailto:crew@example.com":                     "url: mailto:crew@example.com",
	} {
		got, err := loadtest.Snapshot(t, "-- port.yaml --\n"+head+written+"\n").Files.Read("port.yaml")
		if err != nil || string(got) != head+want+"\n" {
			t.Errorf("%s is served as %s: %v", written, strings.TrimPrefix(string(got), head), err)
		}
	}
}
