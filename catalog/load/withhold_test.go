package load_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"eventbook/catalog/load"
	"eventbook/catalog/source/tree"
)

func withConfig(t *testing.T, config string) tree.Tree {
	t.Helper()
	document := func(name string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte("asyncapi: 2.6.0\ninfo: {title: " + name + ", version: '1'}\nchannels: {a: {subscribe: {message: {name: " + name + "}}}}\n")}
	}
	files, err := tree.FS(fstest.MapFS{"eventbook.yaml": {Data: []byte(config)}, "open/api.yaml": document("Open"), "fraud/api.yaml": document("Fraud")})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func servicesOf(result *load.Result) string {
	var ids []string
	for _, service := range result.Snapshot.Services {
		ids = append(ids, service.ID)
	}
	return strings.Join(ids, " ")
}

func TestUnreadableFiltersWithholdEverything(t *testing.T) {
	for _, config := range []string{
		"title: Events: all\nexclude: [fraud/**]\n",
		"exclude: [fraud/**\n",
		"exclude:fraud/**\n",
		"- exclude: [fraud/**]\n",
		"exclude: ['fraud/{a,b']\n",
		"exclude: {fraud: true}\n",
		"exclude: {$ref: nowhere.yaml}\n",
		"exclude:\n  -fraud/**\n",
		"exclude:\n  - drafts\n    - fraud/**\n",
		"exclude:\n  - drafts/**\n  -fraud/**\n",
		"exclude: drafts/**, fraud/**\n",
		"exclude: [drafts/** fraud/**]\n",
		"exclude: |\n  drafts\n  fraud\n",
		"exlude: [fraud/**]\n",
		"excludes: [fraud/**]\n",
		"exclude: [fraud/**]\nexclude: [drafts]\n",
		"Exclude: [fraud/**]\nexclude: [drafts]\n",
		"schemas:\n  events: [a]\n  exclude: [fraud/**]\n",
		"title: All\n---\nexclude: [fraud/**]\n",
		"title: All\n---\nexclude: [fraud/**\n",
		"include: ['!fraud/**']\n",
		"<<<<<<< HEAD\nexclude: [fraud/**]\n=======\nexclude: []\n>>>>>>> other\n",
	} {
		result, err := load.Load(t.Context(), withConfig(t, config), load.Options{}, nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := servicesOf(result); got != "" {
			t.Errorf("%q lets in %s", config, got)
		}
		if withheld := result.Withheld(); len(withheld) != 1 || withheld[0].File != "eventbook.yaml" {
			t.Errorf("%q is explained by %v", config, withheld)
		}
	}
}

func TestOtherMistakesInTheConfigurationWithholdNothing(t *testing.T) {
	for _, mistake := range []string{"titel: All\n", "title: A\ntitle: B\n", "recoveryTime: soon\n", "x-notes: {exclude: later}\n", "---\n"} {
		result, err := load.Load(t.Context(), withConfig(t, "\uFEFFExclude: fraud/**\r\n"+mistake), load.Options{}, nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := servicesOf(result); got != "open" {
			t.Errorf("with %q the services are %q: %v", mistake, got, result.Withheld())
		}
	}
}

func TestTheLastGoodConfigurationStandsInUnlessItsFiltersWereEdited(t *testing.T) {
	good, err := load.Load(t.Context(), withConfig(t, "title: Events\nexclude:\n- fraud/**\n"), load.Options{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for config, want := range map[string]string{
		"title: Events: all\nexclude:\n- fraud/**\n": "open",
		"":                     "open",
		"title: Events: all\n": "open",
		"title: Events: all\nexclude:\n- fraud/**\n- open/**\n": "",
		"title: Events\nexclude:\n- fraud/**\n- '{open'\n":      "",
	} {
		result, err := load.Repaired(t.Context(), withConfig(t, config), load.Options{}, good, func(string, *load.Result) (*load.Result, error) { return good, nil })
		if err != nil {
			t.Fatal(err)
		}
		if got := servicesOf(result); got != want {
			t.Errorf("with %q the services are %q, want %q", config, got, want)
		}
		if causes := result.Snapshot.Unreadable; len(causes) != 1 || causes[0].File != "eventbook.yaml" {
			t.Errorf("%q is explained by %v", config, causes)
		}
	}
}
