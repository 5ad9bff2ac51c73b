package web_test

import (
	"testing"

	"eventbook/web"
	"eventbook/web/webtest"
)

func TestAFlowShowsTheConditionsThatItStartsWith(t *testing.T) {
	portal := webtest.Serve(t, `
-- order.md --
---
title: Order
flow:
  - branches:
      - {when: by phone, step: A clerk types it in}
      - {when: on the web}
  - {step: The order is checked}
---
`, web.Options{})
	page := portal.Page("/flows/order")
	page.Has("#sequence svg", "Start", "by phone", "on the web")
	page.Has("#step-1", "2. A clerk types it in (by phone)", "3. The order is checked (on the web)")
	page.Has("#step-3", "The flow ends here.")
}
