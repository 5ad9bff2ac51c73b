package registry

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/twmb/franz-go/pkg/sr"
	"github.com/twmb/franz-go/pkg/sr/srfake"
	"golang.org/x/tools/txtar"

	"eventbook/catalog/external/remote"
	"eventbook/catalog/load/loadtest"
)

func fake(t *testing.T) (*srfake.Registry, *Client) {
	registry := srfake.New()
	t.Cleanup(registry.Close)
	return registry, clientOf(t, registry.URL())
}

func clientOf(t *testing.T, address string) *Client {
	t.Helper()
	client, err := NewClient(remote.Endpoint{URL: address}, 100_000)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

// register adds a file whose name is "+ TYPE SUBJECT", and then NAME=SUBJECT for each reference.
func register(t *testing.T, registry *srfake.Registry, file txtar.File) {
	t.Helper()
	words, schema := strings.Fields(file.Name), sr.Schema{Schema: string(file.Data)}
	if err := schema.Type.UnmarshalText([]byte(words[1])); err != nil {
		t.Fatal(err)
	}
	for _, reference := range words[3:] {
		name, subject, _ := strings.Cut(reference, "=")
		schema.References = append(schema.References, sr.SchemaReference{Name: name, Subject: subject, Version: 1})
	}
	if _, _, err := registry.RegisterSchema(words[2], schema); err != nil {
		t.Fatal(file.Name, err)
	}
}

// TestVerdicts compares the files of each archive with the schemas in it. Its comment is the result.
func TestVerdicts(t *testing.T) {
	names, _ := filepath.Glob("testdata/*.txtar")
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			registry, client := fake(t)
			files := fstest.MapFS{}
			for _, file := range archive.Files {
				if strings.HasPrefix(file.Name, "+") {
					register(t, registry, file)
				} else {
					files[file.Name] = &fstest.MapFile{Data: file.Data}
				}
			}
			claims := IndexSubjects(loadtest.FS(t, files))
			state, err := client.Read(t.Context(), claims.Names(), nil)
			if err != nil {
				t.Fatal(err)
			}
			if got := describe(claims.Report(state)); got != string(archive.Comment) {
				t.Errorf("got\n%s\n(-want +got):\n%s", got, cmp.Diff(string(archive.Comment), got))
			}
		})
	}
}

func describe(report *Report) string {
	var text strings.Builder
	var ids []int
	for _, link := range report.Links {
		fmt.Fprintf(&text, "%s@%s %s: %s\n", link.Event.ID, link.Event.Version(), link.Name, link.Verdict)
		for _, f := range Findings([]Link{link}, "2027-01-15") {
			fmt.Fprintf(&text, "  %s:%d %s: %s\n", f.File, f.Line, f.Rule, f.Message)
		}
		if link.Shared || len(link.Event.Versions) > 1 {
			for _, version := range link.Subject.Versions {
				ids = append(ids, version.ID)
			}
		}
	}
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		text.WriteString("id " + strconv.Itoa(id) + ":")
		for _, holder := range report.UsersOfSchema(id) {
			text.WriteString(" " + holder.Event.ID + "@" + holder.Event.Version())
		}
		text.WriteString("\n")
	}
	return text.String() + fmt.Sprintln("unclaimed:", report.Unclaimed)
}
