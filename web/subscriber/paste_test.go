package subscriber_test

import (
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"eventbook/catalog/source/git/gittest"
	"eventbook/web"
	"eventbook/web/auth"
	"eventbook/web/live"
	"eventbook/web/subscriber"
	"eventbook/web/webtest"
)

const token = "a-token-for-the-subscriber-0123456789"

// awkwardEvents are those of testdata/awkward.txtar, by their format.
var awkwardEvents = map[string]string{
	"JSON Schema":            "mill/9-sacks-filled-touch-ran",
	"Avro":                   "mill/import",
	"Avro that holds itself": "mill/stacked",
	"Protobuf":               "mill/sack-shipped",
}

func awkward(t *testing.T) string {
	t.Helper()
	archive, err := os.ReadFile("testdata/awkward.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return string(archive)
}

// serveBehindSignIn serves the awkward events, each with an earlier version in git.
func serveBehindSignIn(t *testing.T) *webtest.Portal {
	t.Helper()
	current := awkward(t)
	earlier := strings.NewReplacer("version: 1.1.0", "version: 1.0.0", `{"name": "note", "type": ["null", "string"], "default": null},`, "").Replace(current)
	repository := gittest.New(t, earlier)
	repository.Write(current)
	repository.Commit("Add a note")
	guard, err := auth.New(auth.Config{
		Mode: auth.Proxy, Tokens: []string{token}, Proxy: auth.ProxyConfig{Header: "X-User", Trusted: []string{"127.0.0.1"}},
	})
	if err != nil {
		t.Fatal(err)
	}
	return webtest.Start(t, live.Options{Dir: repository.Dir}, web.Options{Guard: guard})
}

// project is a subscriber's repository.
type project struct {
	t   *testing.T
	dir string
}

// newProject copies a language's part of testdata/project, whose lock files pin every tool that the steps install.
func newProject(t *testing.T, language pastedLanguage) project {
	t.Helper()
	for _, program := range append(language.programs, "bash", "curl", "unzip") {
		webtest.Program(t, program)
	}
	p := project{t, t.TempDir()}
	copier := exec.Command("cp", slices.Concat([]string{"-R"}, language.files, []string{p.dir})...)
	copier.Dir = "testdata/project"
	if out, err := copier.CombinedOutput(); err != nil {
		t.Fatalf("copying the project: %v: %s", err, out)
	}
	return p
}

// run pastes a script into a shell.
func (p project) run(script string) (string, error) {
	cmd := exec.CommandContext(p.t.Context(), "bash")
	cmd.Dir, cmd.Stdin = p.dir, strings.NewReader(script+"\n")
	cmd.Env = append(os.Environ(), subscriber.TokenVariable+"="+token, "GOFLAGS=-trimpath", "GOWORK=off",
		"npm_config_prefer_offline=true", "npm_config_ignore_scripts=true", "npm_config_audit=false", "npm_config_update_notifier=false")
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (p project) mustRun(script string) string {
	p.t.Helper()
	out, err := p.run(script)
	if err != nil {
		p.t.Fatalf("%v\n%s\nThe script was:\n%s", err, out, script)
	}
	return out
}

// replaceInFile returns a function that undoes the change.
func (p project) replaceInFile(name, old, with string) (undo func()) {
	p.t.Helper()
	path := filepath.Join(p.dir, name)
	content, err := os.ReadFile(path)
	if err != nil || !strings.Contains(string(content), old) {
		p.t.Fatalf("%s lacks %q: %v", name, old, err)
	}
	write := func(text string) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			p.t.Fatal(err)
		}
	}
	write(strings.Replace(string(content), old, with, 1))
	return func() { write(string(content)) }
}

// pastedLanguage says how to judge the steps of one language.
type pastedLanguage struct {
	id              string
	programs, files []string
	// remembers is the handler's line without which it acts on a repeat.
	remembers string
	// passed and failed are how the test runner reports a case.
	passed, failed string
	// typeCheck, unless empty, is run once on all that was pasted.
	typeCheck string
}

var handlerFile = regexp.MustCompile(`(?m)^cat > (\S+/handler\.\w+) <<`)

func TestPastedStepsGiveATestedHandler(t *testing.T) {
	if _, err := os.Stat("testdata/project/node_modules"); err != nil && os.Getenv("CI") == "" {
		t.Skip("the subscriber's tools are missing; make test installs them")
	}
	portal := serveBehindSignIn(t)
	for _, language := range []pastedLanguage{
		{
			id: "typescript", programs: []string{"npm"}, files: []string{"package.json", "package-lock.json", "node_modules"},
			remembers: "seen.add(identity);", passed: `(?m)^ok \d+ - %s$|✔ %s `, failed: `(?m)^not ok \d+ - %s$|✖ %s `,
			typeCheck: "npx tsc --noEmit --strict --skipLibCheck --module nodenext --target es2022 */handler.test.ts",
		},
		{
			id: "go", programs: []string{"go", "protoc"}, files: []string{"go.mod", "go.sum"},
			remembers: "seen[identity] = true", passed: `--- PASS: TestFixtures/%s `, failed: `--- FAIL: TestFixtures/%s `,
		},
	} {
		t.Run(language.id, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, language)
			for format, event := range awkwardEvents {
				t.Run(format, func(t *testing.T) {
					page := portal.Get("/events/"+event+"/build?language="+url.QueryEscape(language.id), "Authorization: Bearer "+token)
					pasteSteps(project{t, p.dir}, language, page.Find("#types pre").Text(), page.Find("#test pre").Text())
				})
			}
			if language.typeCheck != "" {
				p.mustRun(language.typeCheck)
			}
			if out := p.mustRun("find . -name ran -not -path './node_modules/*'"); out != "" {
				t.Errorf("text of the contract has run as a command, and made %s", out)
			}
		})
	}
}

func pasteSteps(p project, language pastedLanguage, types, test string) {
	t := p.t
	reports := func(out, pattern, name string) bool {
		return regexp.MustCompile(strings.ReplaceAll(pattern, "%s", name)).MatchString(out)
	}
	p.mustRun(types)
	out := p.mustRun(test)
	for _, name := range []string{"normal", "duplicate", "second-occurrence", "malformed-identity", "delayed", "out-of-order", "replay", "unknown-field", "older-version"} {
		if !reports(out, language.passed, name) {
			t.Errorf("the case %s has not passed:\n%s", name, out)
		}
	}

	// The block ends with the command that runs the test, and a bracket.
	lines := strings.Split(strings.TrimSpace(test), "\n")
	handler := handlerFile.FindStringSubmatch(test)[1]
	defer p.replaceInFile(handler, language.remembers, "// It forgets what it has handled.")()
	out, err := p.run(lines[len(lines)-2])
	if err == nil || !reports(out, language.failed, "duplicate") || !reports(out, language.passed, "normal") {
		t.Errorf("a handler that acts on repeats must fail the case duplicate, and only then (%v):\n%s", err, out)
	}

	if _, err := p.run(test); err == nil {
		t.Error("pasting the test again must stop at the handler that exists")
	}
	p.mustRun("grep -q 'It forgets' " + handler)
}
