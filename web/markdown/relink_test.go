package markdown_test

import (
	"testing"

	"eventbook/catalog/load/loadtest"
	"eventbook/web/markdown"
)

func TestRelinkLeadsRelativeLinksToThePortal(t *testing.T) {
	snapshot := loadtest.Snapshot(t, `
-- mill/asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Mill, version: 1.0.0}
-- mill/manual.md --
## Sacks
![A plan](plan.png)
-- mill/plan.png --
`)
	for text, want := range map[string]string{
		`[a](manual.md "title") and ![b](<plan.png>)`:   `[a](https://x/services/mill "title") and ![b](<https://x/files/mill/plan.png>)`,
		"[a][m], [b][m]\n\n[m]: ../mill/manual.md":      "[a][m], [b][m]\n\n[m]: https://x/services/mill",
		"> - [a](gone.md) [b](<gone too.md>)":           "> - [a](<>) [b](<>)",
		"| a |\n|---|\n| [a](manual.md) |":              "| a |\n|---|\n| [a](https://x/services/mill) |",
		"`[a](manual.md)` [b](https://y/z) [c](#sacks)": "`[a](manual.md)` [b](https://y/z) [c](#sacks)",
	} {
		got := (&markdown.Renderer{Snapshot: snapshot}).Relink(text, "mill/manual.md", func(path string) string { return "https://x" + path })
		if got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
