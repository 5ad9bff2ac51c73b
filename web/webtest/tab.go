package webtest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"
)

// timeout is how long a tab may live. It only ends a test that would hang.
const timeout = 3 * time.Minute

// Tab is a page in Chromium, at 1440 by 900. Rod's Must methods fail its test,
// and so does any console error, exception or breach of the policy.
type Tab struct {
	*rod.Page
	t testing.TB
	// awaited is the browser error that a test waits for, or nil.
	awaited atomic.Pointer[awaitedError]
}

type awaitedError struct {
	words string
	seen  func()
}

// Open opens a URL in a new tab, which closes when the test ends.
func (c *Chromium) Open(t testing.TB, url string) *Tab {
	t.Helper()
	blank, err := c.get(t).Page(proto.TargetCreateTarget{})
	if err != nil {
		t.Fatal(err)
	}
	page := blank.Timeout(timeout).WithPanic(func(cause any) {
		t.Helper()
		t.Fatal(cause)
	})
	tab := &Tab{Page: page, t: t}
	watch := page.EachEvent(
		func(e *proto.RuntimeExceptionThrown) {
			t.Errorf("exception: %s %+v", e.ExceptionDetails.Text, e.ExceptionDetails.Exception)
		},
		func(e *proto.RuntimeConsoleAPICalled) {
			if e.Type == proto.RuntimeConsoleAPICalledTypeError && len(e.Args) > 0 {
				t.Errorf("console error: %s %s", e.Args[0].Value, e.Args[0].Description)
			}
		},
		func(e *proto.LogEntryAdded) {
			if awaited := tab.awaited.Load(); awaited != nil && strings.Contains(e.Entry.Text, awaited.words) {
				awaited.seen()
			} else if e.Entry.Level == proto.LogLogEntryLevelError {
				t.Errorf("browser error: %s %s", e.Entry.Text, e.Entry.URL)
			}
		},
	)
	var watching sync.WaitGroup
	watching.Go(watch)
	t.Cleanup(func() {
		page.CancelTimeout()
		watching.Wait()
		if err := blank.Close(); err != nil {
			t.Error(err)
		}
	})
	tab.MustSetViewport(1440, 900, 1, false)
	tab.Visit(url)
	return tab
}

// Visit goes to a URL, and waits until it has loaded.
func (tab *Tab) Visit(url string) {
	tab.t.Helper()
	tab.MustNavigate(url)
	// Rod's WaitLoad listens for an event, which it never hears while JavaScript is disabled.
	tab.Until(`document.readyState === "complete"`)
}

// AllowError keeps browser errors with these words in them from failing the test.
func (tab *Tab) AllowError(words string) { tab.awaited.Store(&awaitedError{words, func() {}}) }

// VisitForError goes to a URL, and waits until the browser reports an error with these words in it.
func (tab *Tab) VisitForError(url, words string) {
	tab.t.Helper()
	waiting, seen := context.WithCancel(tab.GetContext())
	defer seen()
	tab.awaited.Store(&awaitedError{words, seen})
	tab.Visit(url)
	if <-waiting.Done(); tab.GetContext().Err() != nil {
		tab.t.Fatalf("the browser never reported %s", words)
	}
}

// Until waits until a JavaScript expression is true, also across a navigation.
func (tab *Tab) Until(expression string) {
	tab.t.Helper()
	tab.poll("never true: "+expression, func() (bool, error) {
		result, err := tab.Eval("() => Boolean(" + expression + ")")
		return err == nil && result.Value.Bool(), err
	})
}

// SetColourScheme sets the system's colour scheme: "light" or "dark".
func (tab *Tab) SetColourScheme(scheme string) {
	tab.t.Helper()
	feature := &proto.EmulationMediaFeature{Name: "prefers-color-scheme", Value: scheme}
	if err := (proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{feature}}).Call(tab); err != nil {
		tab.t.Fatal(err)
	}
	// A card runs no script, and so does not mark its theme.
	tab.Until(fmt.Sprintf(`matchMedia("(prefers-color-scheme: %[1]s)").matches && (document.documentElement.dataset.theme ?? %[1]q) === %[1]q`, scheme))
}

// CheckAccessibility fails the test for whatever axe finds serious, in light or in dark.
func (tab *Tab) CheckAccessibility() {
	tab.t.Helper()
	axe, err := os.ReadFile(tab.AssetPath("node_modules/axe-core/axe.min.js"))
	if err != nil {
		tab.t.Fatal(err)
	}
	if _, err := (proto.RuntimeEvaluate{Expression: string(axe)}).Call(tab); err != nil {
		tab.t.Fatal(err)
	}
	for _, scheme := range []string{"dark", "light"} {
		tab.SetColourScheme(scheme)
		found := tab.MustEval(`async () => (await axe.run({ resultTypes: ["violations"], preload: false })).violations
			.filter((v) => v.impact === "serious" || v.impact === "critical")
			.map((v) => [location.pathname, v.id, v.nodes[0].html, v.nodes[0].failureSummary].join("\n"))`)
		for _, violation := range found.Arr() {
			tab.t.Errorf("axe, in %s: %s", scheme, violation.Str())
		}
	}
}

// AssetPath returns the path of a file that make fetches into the static folder,
// and skips the test without it.
func AssetPath(t testing.TB, name string) string {
	t.Helper()
	module, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		t.Fatalf("cannot find the module's folder: %v", err)
	}
	file := filepath.Join(filepath.Dir(strings.TrimSpace(string(module))), "static", name)
	if _, err := os.Stat(file); err != nil {
		skipForMissingTool(t, "static/"+name+" is missing: run make")
	}
	return file
}

// AssetPath is the function of that name, for the tab's test.
func (tab *Tab) AssetPath(name string) string {
	tab.t.Helper()
	return AssetPath(tab.t, name)
}

// DisableJavaScript keeps the scripts of the pages that are visited next from running. A test's own still run.
func (tab *Tab) DisableJavaScript() {
	tab.t.Helper()
	if err := (proto.EmulationSetScriptExecutionDisabled{Value: true}).Call(tab); err != nil {
		tab.t.Fatal(err)
	}
}
