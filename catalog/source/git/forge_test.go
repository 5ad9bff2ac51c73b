package git

import "testing"

func TestEditURL(t *testing.T) {
	for remote, want := range map[string]string{
		"git@github.example.com:acme/events.git":              "https://github.example.com/acme/events/edit/main/api/{path}#L{line}",
		"https://bot:token@gitlab.example.com/a/b/events.git": "https://gitlab.example.com/a/b/events/-/edit/main/api/{path}#L{line}",
		"ssh://git@gitlab.example.com:2222/a/events":          "https://gitlab.example.com/a/events/-/edit/main/api/{path}#L{line}",
		"https://code.example.com/a/events.git":               "",
		"/srv/github/events.git":                              "",
		"":                                                    "",
	} {
		if got := editURL(remote, "main", "api/"); got != want {
			t.Errorf("editURL(%q) = %q, want %q", remote, got, want)
		}
	}
}
