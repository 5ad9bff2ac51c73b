package web_test

import (
	"encoding/json"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"eventbook/web"
	"eventbook/web/api"
	"eventbook/web/webtest"
)

// description is what the tests read of the OpenAPI document.
type description struct {
	Paths map[string]map[string]struct {
		Parameters []struct {
			Name, In string
			Schema   struct {
				Enum    []string
				Maximum int
			}
		}
	}
}

func decoded[T any](t *testing.T, res *webtest.Response) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(res.Body), &value); err != nil {
		t.Fatalf("%v in %.200s", err, res.Body)
	}
	return value
}

func TestEveryRouteIsDescribed(t *testing.T) {
	placeholder := regexp.MustCompile(`\{\w+\}|:\w+|\*`)
	var described, routed []string
	for path, methods := range decoded[description](t, webtest.Serve(t, library, web.Options{}).Page("/api/v1/openapi.json")).Paths {
		for method := range methods {
			described = append(described, method+" "+placeholder.ReplaceAllString(path, "_"))
		}
	}
	for _, route := range web.APIRoutes() {
		routed = append(routed, placeholder.ReplaceAllString(route, "_"))
	}
	slices.Sort(described)
	slices.Sort(routed)
	if diff := cmp.Diff(routed, described); diff != "" {
		t.Errorf("routes (-) and web/api/operations.go (+) differ:\n%s", diff)
	}
}

// strictly compiles the description with every object closed, so that a key which it lacks is noticed.
func strictly(t *testing.T, text string) *jsonschema.Compiler {
	t.Helper()
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(strings.ReplaceAll(text, `"type": "object",`, `"type": "object", "additionalProperties": false,`)))
	compiler := jsonschema.NewCompiler()
	if err == nil {
		err = compiler.AddResource("urn:openapi", document)
	}
	if err != nil {
		t.Fatal(err)
	}
	return compiler
}

// requestsFor returns the URLs to try for a path: each item of its list and one that is not there.
func requestsFor(t *testing.T, portal *webtest.Portal, path string) (urls []string) {
	list, rest, single := strings.Cut(path, "/{")
	if !single {
		return []string{path}
	}
	tail := rest[strings.LastIndex(rest, "}")+1:]
	for _, item := range decoded[api.List[struct{ ID string }]](t, portal.Page("/api/v1"+list)).Items {
		urls = append(urls, (&url.URL{Path: list + "/" + item.ID + tail}).EscapedPath())
	}
	return append(urls, list+strings.Repeat("/none", strings.Count(path, "{"))+tail)
}

func TestAnswersAreAsDescribed(t *testing.T) {
	succeeded := map[string]bool{}
	for _, portal := range []*webtest.Portal{webtest.Sample(t), webtest.Serve(t, library, web.Options{})} {
		text := portal.Page("/api/v1/openapi.json")
		compiler := strictly(t, text.Body)
		for path, methods := range decoded[description](t, text).Paths {
			for method := range methods {
				for _, at := range requestsFor(t, portal, path) {
					query := map[string]string{"/search": "?q=bookk+shipment", "/compare": "?base=loans/book-lent@1.0.0"}[path]
					res := portal.Do(strings.ToUpper(method), "/api/v1"+at+query, "{}")
					succeeded[path] = succeeded[path] || res.Status == http.StatusOK
					if err := asDescribed(t, compiler, method, path, res); err != nil {
						t.Errorf("%s %s: %v", method, at, err)
					}
				}
			}
		}
	}
	for path, ok := range succeeded {
		if !ok {
			t.Errorf("no request for %s succeeded", path)
		}
	}
}

// asDescribed holds an answer against the schema of its operation. A download has none.
func asDescribed(t *testing.T, compiler *jsonschema.Compiler, method, path string, res *webtest.Response) error {
	t.Helper()
	if res.Header.Get("Content-Disposition") != "" {
		return nil
	}
	status := "default"
	if res.Status == http.StatusOK {
		status = "200"
	}
	operation := "urn:openapi#/paths/" + url.PathEscape(strings.ReplaceAll(path, "/", "~1")) + "/" + method
	schema, err := compiler.Compile(operation + "/responses/" + status + "/content/application~1json/schema")
	if err != nil {
		return err
	}
	return schema.Validate(decoded[any](t, res))
}

func TestDescribedChoicesAreAccepted(t *testing.T) {
	portal := webtest.Serve(t, library, web.Options{})
	for path, methods := range decoded[description](t, portal.Page("/api/v1/openapi.json")).Paths {
		for _, parameter := range methods["get"].Parameters {
			for _, choice := range parameter.Schema.Enum {
				portal.Page("/api/v1" + path + "?" + parameter.Name + "=" + choice)
			}
		}
	}
}

func TestListsAreFilteredAndPaged(t *testing.T) {
	portal := webtest.Serve(t, library, web.Options{BaseURL: &url.URL{Path: "/p"}})
	type item struct{ ID, Event, Field, Rule string }
	for query, want := range map[string]string{
		"events?owner=desk&q=book&limit=2":    "loans/book-lent loans/book-found loans/book-lost loans/book-mended loans/book-stamped",
		"events?status=deprecated":            "loans/book-stamped",
		"events?subscriber=reminders&limit=1": "loans/book-lent reminders/fine-paid",
		"events?name=BOOKLENT":                "loans/book-lent",
		"events?owner=nobody":                 "",
		"events?offset=1000000000":            "",
		"services?owner=desk":                 "loans",
		"services?limit=1":                    "doors loans reminders",
		"teams?q=front":                       "desk",
		"channels?q=fines":                    "fines",
		"findings?rule=remote-reference":      "remote-reference",
		"deprecations?service=lending":        "loans/book-lentreader.fax loans/book-stamped",
	} {
		var got []string
		for next := new("/p/api/v1/" + query); next != nil; {
			page := decoded[api.List[item]](t, portal.Page(*next))
			for _, one := range page.Items {
				got = append(got, one.ID+one.Event+one.Field+one.Rule)
			}
			if next = page.Next; next == nil && page.Total != len(got) && page.Offset < page.Total {
				t.Errorf("%s has a total of %d", query, page.Total)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s lists %q, want %s", query, got, want)
		}
	}
	for query, want := range map[string]string{
		"events?onwer=desk":     "There is no parameter onwer. Did you mean owner?",
		"teams?colour=red":      "There is no parameter colour. There are: q, offset, limit.",
		"events?status=gone":    "The parameter status must be one of draft, active, deprecated, retired.",
		"events?tag=a&tag=b":    "The parameter tag may be given only once.",
		"services?limit=1001":   "The parameter limit must be a whole number from 1 to 1000.",
		"findings?offset=-1":    "The parameter offset must be a whole number from 0 to 1000000000.",
		"deprecations?team=%zz": `The query cannot be read: invalid URL escape "%zz".`,
	} {
		if res := portal.Get("/p/api/v1/" + query); res.Status != http.StatusBadRequest || decoded[api.Error](t, res).Error != want {
			t.Errorf("%s: status %d, %s", query, res.Status, res.Body)
		}
	}
	if got := decoded[api.Service](t, portal.Page("/p/api/v1/services/Lending")); got.URL != "/p/services/loans" {
		t.Errorf("a former id gives %s", got.URL)
	}
}
