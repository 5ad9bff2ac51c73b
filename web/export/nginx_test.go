package export_test

import (
	"fmt"

	"eventbook/web/webtest"
)

// serve puts an export behind an nginx that has no rule but where the files are, and returns its URL, which has a path.
func (e exported) serve() string {
	e.t.Helper()
	nginx := webtest.NewNginx(e.t)
	nginx.Start(fmt.Sprintf(`
		types { text/html html; text/css css; application/javascript js; application/json json; image/svg+xml svg; }
		access_log off; server { listen %s; location /team/events/ { alias %q; } }`, nginx.Address, e.dir+"/"))
	return "http://" + nginx.Address + "/team/events"
}
