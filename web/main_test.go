package web_test

import (
	"testing"

	"eventbook/web/webtest"
)

// chromium is the one browser of this package's tests.
var chromium webtest.Chromium

func TestMain(m *testing.M) {
	defer chromium.Close()
	m.Run()
}
