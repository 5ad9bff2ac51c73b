package registry

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/sr"
	"github.com/twmb/franz-go/pkg/sr/srfake"

	"eventbook/catalog/load/loadtest"
)

func add(t *testing.T, registry *srfake.Registry, subject, name string, references ...sr.SchemaReference) int {
	t.Helper()
	id, _, err := registry.RegisterSchema(subject, sr.Schema{Schema: `{"type":"record","name":"` + name + `","fields":[]}`, References: references})
	if err != nil {
		t.Fatal(err)
	}
	return id
}

func read(t *testing.T, client *Client, previous *State, wanted ...string) *State {
	t.Helper()
	state, err := client.Read(t.Context(), wanted, previous)
	if err != nil {
		t.Fatal(err)
	}
	return state
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

// reply has the registry answer the paths that start with a prefix in a fixed way.
func reply(registry *srfake.Registry, prefix string, status int, body string) {
	registry.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
		if !strings.HasPrefix(r.URL.Path, prefix) {
			return false
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
		return true
	})
}

func TestFetchesAVersionOnce(t *testing.T) {
	registry, client := fake(t)
	add(t, registry, "shared", "Shared")
	for _, subject := range []string{"a", "b"} {
		for _, name := range []string{"One", "Two", "Three"} {
			add(t, registry, subject, name, sr.SchemaReference{Name: "Shared", Subject: "shared", Version: 1})
		}
	}
	var mu sync.Mutex
	asked := map[string]int{}
	registry.Intercept(func(_ http.ResponseWriter, r *http.Request) bool {
		mu.Lock()
		defer mu.Unlock()
		asked[r.Method+" "+r.URL.Path]++
		return false
	})
	read(t, client, read(t, client, nil, "a", "b", "absent"), "a", "b", "absent")
	for request, times := range asked {
		if _, err := strconv.Atoi(request[len(request)-1:]); err == nil && times > 1 || !strings.HasPrefix(request, "GET ") {
			t.Errorf("%s was asked %d times", request, times)
		}
	}
	if asked["GET /subjects/shared/versions/1"] != 1 || asked["GET /subjects/a/versions/1"] != 1 {
		t.Errorf("asked %v", asked)
	}
}

func TestDeletes(t *testing.T) {
	registry, client := fake(t)
	admin, err := sr.NewClient(sr.URLs(registry.URL()))
	must(t, err)
	add(t, registry, "a", "One")
	add(t, registry, "a", "Two")
	add(t, registry, "b", "Gone")
	add(t, registry, "c", "Old")
	state := read(t, client, nil, "a", "b", "c")

	_, errB := admin.DeleteSubject(t.Context(), "b", sr.SoftDelete)
	_, errSoft := admin.DeleteSubject(t.Context(), "c", sr.SoftDelete)
	_, errHard := admin.DeleteSubject(t.Context(), "c", sr.HardDelete)
	must(t, errB, errSoft, errHard, admin.DeleteSchema(t.Context(), "a", 1, sr.SoftDelete))
	id := add(t, registry, "c", "New")
	state = read(t, client, state, "a", "b", "c")
	if a := state.Subjects["a"]; len(a.Versions) != 1 || a.Versions[0].Number != 2 || state.Subjects["b"] != nil || state.Subjects["c"].Versions[0].ID != id {
		t.Errorf("after the deletes: %+v", state.Subjects)
	}
}

func TestOddSubjectsAndContexts(t *testing.T) {
	registry, client := fake(t)
	names := []string{"google/type/date.proto", "a b?c#d%2F", "grüße+1", ":.test:orders-value"}
	for _, name := range names {
		add(t, registry, name, "One")
	}
	state := read(t, client, nil, names...)
	for _, name := range names {
		if state.Subjects[name] == nil {
			t.Errorf("%s was not read", name)
		}
	}
	within := read(t, clientOf(t, registry.URL()+"/contexts/.test/"), nil, "orders-value")
	if !slices.Equal(within.Names, []string{"orders-value"}) || within.Subjects["orders-value"] == nil {
		t.Errorf("within a context: %+v", within)
	}
}

func TestModes(t *testing.T) {
	registry, client := fake(t)
	for _, name := range []string{"own", "default", "old", "closed"} {
		add(t, registry, name, "One")
	}
	must(t, registry.SetCompat("own", sr.CompatFullTransitive))
	reply(registry, "/config/old", http.StatusNotFound, `{"error_code":40408}`)
	reply(registry, "/config/closed", http.StatusForbidden, `{"error_code":40301}`)
	state := read(t, client, nil, "own", "default", "old", "closed")
	for name, want := range map[string]string{"own": "full-transitive", "default": "backward", "old": "backward", "closed": ""} {
		if got := state.Subjects[name].Mode; got != want {
			t.Errorf("%s has the mode %q, want %q", name, got, want)
		}
	}
}

func TestLongLists(t *testing.T) {
	all := make([]string, 2500)
	for i := range all {
		all[i] = fmt.Sprintf("s%04d", i)
	}
	for name, c := range map[string]struct {
		page func(offset int) []string
		want int
	}{
		"paged":                 {func(offset int) []string { return all[min(offset, len(all)):min(offset+pageSize, len(all))] }, 2500},
		"filtered after paging": {func(offset int) []string { return all[min(offset+1, len(all)):min(offset+pageSize, len(all))] }, 2497},
		"unpaged":               {func(int) []string { return all }, 2500},
		"cut":                   {func(int) []string { return all[:1000] }, 1000},
	} {
		registry, client := fake(t)
		add(t, registry, "s2400", "One")
		registry.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
			offset, _ := strconv.Atoi(r.URL.Query().Get("offset"))
			return r.URL.Path == "/subjects" && json.NewEncoder(w).Encode(c.page(offset)) == nil
		})
		if state := read(t, client, nil, "s2400"); len(state.Names) != c.want || state.Subjects["s2400"] == nil || state.Cut() != (name == "cut") {
			t.Errorf("%s: %d names, and %v", name, len(state.Names), state.Subjects)
		}
	}
}

func TestFailures(t *testing.T) {
	for _, c := range []struct {
		prefix         string
		status         int
		body, problem  string
		partial, stale bool
	}{
		{"/subjects", 401, "", "401", false, false},
		{"/subjects", 404, "", "404", false, false},
		{"/subjects", 200, "<html>", "malformed", false, false},
		{"/subjects", 200, "null", "malformed", false, false},
		{"/subjects/a/", 401, "", "401", false, false},
		{"/subjects/a/", 500, "", "500", true, true},
		{"/subjects/a/", 200, "{}", "malformed", true, true},
		{"/subjects/a/", 403, "", "<nil>", true, true},
		{"/subjects/a/", 200, `{"version":1,"id":9,"schemaType":"XML","schema":"<a/>"}`, "<nil>", true, false},
	} {
		registry, client := fake(t)
		add(t, registry, "a", "One")
		add(t, registry, "b", "Two")
		before := read(t, client, nil, "a", "b")
		reply(registry, c.prefix, c.status, c.body)
		state, err := client.Read(t.Context(), []string{"a", "b"}, before)
		if !strings.Contains(fmt.Sprint(err), c.problem) || (state != nil) != c.partial {
			t.Errorf("%+v: got %v, %v", c, state, err)
		} else if c.partial && ((state.Subjects["a"].Problem != "") != c.stale || len(state.Subjects["a"].Versions) != 1 || state.Subjects["b"].Problem != "") {
			t.Errorf("%+v: got %+v", c, state.Subjects["a"])
		}
	}
}

func TestARefusalOfEverySubjectIsAFailure(t *testing.T) {
	registry, client := fake(t)
	add(t, registry, "a", "One")
	reply(registry, "/subjects/", http.StatusForbidden, "")
	if _, err := client.Read(t.Context(), []string{"a"}, nil); !strings.Contains(fmt.Sprint(err), "403") {
		t.Errorf("got %v", err)
	}
}

func TestWhatTheAccountMayNotReadIsNeitherMissingNorInOrder(t *testing.T) {
	registry, client := fake(t)
	client.FreshFor = time.Hour
	add(t, registry, "open", "Open")
	reply(registry, "/subjects/hidden", http.StatusForbidden, "")
	reply(registry, "/config/open", http.StatusForbidden, "")
	claims := IndexSubjects(loadtest.Snapshot(t, `-- a/Open.avsc --
{"type": "record", "name": "Open", "fields": [], "x-contract": {"registrySubject": "open", "compatibility": "full"}}
-- a/Hidden.avsc --
{"type": "record", "name": "Hidden", "fields": [], "x-contract": {"registrySubject": "hidden"}}
`))
	const want = `a/hidden@ hidden: uncompared
  a/Hidden.avsc:1 registry-uncompared: Hidden is not compared with hidden. The account may not read the subject, and so cannot tell whether it exists.
a/open@ open: same
  a/Open.avsc:1 registry-uncompared: The promised compatibility is not compared with open. The registry does not give the subject's mode.
unclaimed: []
`
	var state *State
	for range 2 {
		state = read(t, client, state, claims.Names()...)
		if got := describe(claims.Report(state)); got != want {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestAnAccountThatSeesNothingIsAFailure(t *testing.T) {
	registry, client := fake(t)
	reply(registry, "/subjects/", http.StatusForbidden, "")
	if _, err := client.Read(t.Context(), []string{"a"}, nil); !strings.Contains(fmt.Sprint(err), "403") {
		t.Errorf("got %v", err)
	}
}

func TestGivesUpOnAFailingRegistry(t *testing.T) {
	registry, client := fake(t)
	var wanted []string
	for i := range 200 {
		wanted = append(wanted, strconv.Itoa(i))
		add(t, registry, wanted[i], "One")
	}
	var requests atomic.Int32
	registry.Intercept(func(http.ResponseWriter, *http.Request) bool { requests.Add(1); return false })
	reply(registry, "/subjects/", http.StatusServiceUnavailable, "")
	if state, err := client.Read(t.Context(), wanted, nil); state != nil || err == nil || requests.Load() > 3+maxFaults+2*maxConcurrent {
		t.Errorf("got %v after %d requests", err, requests.Load())
	}
}

func TestLostConnectionsCostOnlyTheirSubjects(t *testing.T) {
	registry, client := fake(t)
	var wanted []string
	for i := range 200 {
		wanted = append(wanted, strconv.Itoa(i))
		add(t, registry, wanted[i], "One")
	}
	var requests atomic.Int32
	var mended atomic.Bool
	registry.Intercept(func(_ http.ResponseWriter, r *http.Request) bool {
		if requests.Add(1); !mended.Load() && strings.Contains(r.URL.Path, "7/versions") {
			panic(http.ErrAbortHandler)
		}
		return false
	})
	client.FreshFor = time.Hour
	state, err := client.Read(t.Context(), wanted, nil)
	if state == nil || err == nil || state.Subjects["7"].Problem == "" || len(state.Subjects["199"].Versions) != 1 {
		t.Fatalf("got %v", err)
	}
	mended.Store(true)
	requests.Store(0)
	if state = read(t, client, state, wanted...); len(state.Subjects["7"].Versions) != 1 || requests.Load() != 3+2*20 {
		t.Errorf("the second reading made %d requests", requests.Load())
	}
}

func TestASubjectNamedSinceTheReadingIsPending(t *testing.T) {
	registry, client := fake(t)
	add(t, registry, "named", "One")
	document := "-- a.yaml --\nasyncapi: 3.0.0\ninfo: {title: A, version: '1'}\ncomponents:\n  messages:\n    One: {%spayload: {type: object}}\n"
	snapshot := loadtest.Snapshot(t, fmt.Sprintf(document, "x-contract: {registrySubject: named}, "))
	claims, state := IndexSubjects(snapshot), read(t, client, nil)
	if links := claims.Report(state).Links; !claims.HasUnread(state) || len(links) != 1 || links[0].Verdict != Pending {
		t.Errorf("got %+v", links)
	}
	if snapshot.Events[0].Pin() != loadtest.Snapshot(t, fmt.Sprintf(document, "")).Events[0].Pin() {
		t.Error("registrySubject counts in the pin")
	}
}

func TestAnAliasAnswersByNameAndAccountsForItsSubject(t *testing.T) {
	registry, client := fake(t)
	add(t, registry, "real", "One")
	reply(registry, "/subjects/alias/versions/latest", http.StatusOK, `{"subject":"real","version":1,"id":1,"schema":"{\"type\":\"record\",\"name\":\"One\",\"fields\":[]}"}`)
	index := IndexSubjects(loadtest.Snapshot(t, `-- a.yaml --
asyncapi: 3.0.0
info: {title: A, version: '1'}
components:
  messages:
    One:
      x-contract: {registrySubject: alias}
      payload: {schemaFormat: application/vnd.apache.avro;version=1.9.0, schema: {type: record, name: One, fields: []}}
`))
	report := index.Report(read(t, client, nil, index.Names()...))
	if len(report.Links) != 1 || report.Links[0].Verdict != Same {
		t.Errorf("the links are %+v", report.Links)
	}
	if len(report.Unclaimed) > 0 {
		t.Errorf("no contract accounts for %v", report.Unclaimed)
	}
}

func TestAReferenceIsInTheContextOfItsParent(t *testing.T) {
	registry, client := fake(t)
	add(t, registry, "shared", "OfTheDefaultContext")
	add(t, registry, ":.test:shared", "OfTheTestContext")
	reply(registry, "/subjects/:.test:orders/versions/latest", http.StatusOK,
		`{"version":1,"id":9,"schema":"\"Shared\"","references":[{"name":"Shared","subject":"shared","version":1}]}`)
	sources := read(t, client, nil, ":.test:orders").Subjects[":.test:orders"].Versions[0].sources
	if len(sources) != 2 || !strings.Contains(sources[1].text, "OfTheTestContext") {
		t.Errorf("the schema and its references are %v", sources)
	}
}
