package webtest

import (
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"
)

// Chromium is one browser for all the tests of a package. The zero value
// starts on first use, and TestMain closes it.
type Chromium struct {
	once     sync.Once
	launcher *launcher.Launcher
	browser  *rod.Browser
	err      error
	// profiles holds the cookies and the storage of each running test, as a *rod.Browser.
	profiles sync.Map
}

// Close stops the browser, if it was started.
func (c *Chromium) Close() {
	if c.browser != nil {
		if c.browser.Close() != nil {
			c.launcher.Kill()
		}
		c.launcher.Cleanup()
	}
}

// get returns the browser as one test has it. A port may be used again, and
// cookies go to every port, so no two tests share a profile.
func (c *Chromium) get(t testing.TB) *rod.Browser {
	t.Helper()
	binary := Program(t, "chromium")
	c.once.Do(func() { c.err = c.start(binary) })
	if c.err != nil {
		t.Fatal(c.err)
	}
	if profile, known := c.profiles.Load(t); known {
		return profile.(*rod.Browser)
	}
	profile, err := c.browser.Incognito()
	if err != nil {
		t.Fatal(err)
	}
	c.profiles.Store(t, profile)
	t.Cleanup(func() {
		c.profiles.Delete(t)
		if err := profile.Close(); err != nil {
			t.Error(err)
		}
	})
	return profile
}

func (c *Chromium) start(binary string) error {
	// Chromium refuses to run as root with its sandbox. It gets no name but the
	// loopback address, so neither it nor a page can reach another host.
	c.launcher = launcher.New().Bin(binary).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("disable-background-networking").Set("disable-component-update").Set("no-proxy-server").
		Set("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	control, err := c.launcher.Launch()
	if err != nil {
		return err
	}
	browser := rod.New().ControlURL(control).NoDefaultDevice()
	if err := browser.Connect(); err != nil {
		c.launcher.Kill()
		return err
	}
	c.browser = browser
	return nil
}

// Program returns the path of the first of the named programs that is installed, and skips the test without one.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	skipForMissingTool(t, names[0]+" is not on PATH")
	return ""
}

// skipForMissingTool skips a test that lacks a tool, except in CI, where that is a fault.
func skipForMissingTool(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}
