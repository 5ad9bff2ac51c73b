package web_test

import (
	"testing"

	"eventbook/web"
	"eventbook/web/webtest"
)

func TestAnEventIsLabelledWithItsOwnDocumentsVersion(t *testing.T) {
	portal := webtest.Serve(t, `
-- new.yaml --
asyncapi: 3.0.0
info: {title: Quay, version: 2.0.0}
channels: {left: {address: left, messages: {Left: {payload: {type: object}}}}}
operations: {tell: {action: send, channel: {$ref: '#/channels/left'}}}
-- old.yaml --
asyncapi: 2.6.0
info: {title: Quay, version: 1.0.0}
channels: {docked: {subscribe: {message: {name: Docked, payload: {type: object}}}}}
`, web.Options{})
	portal.Page("/events/quay/docked").Has("main", "AsyncAPI 2.6.0")
	portal.Page("/events/quay/left").Has("main", "AsyncAPI 3.0.0")
	portal.Page("/services/quay").Lacks(".overview .apart .muted")
}
