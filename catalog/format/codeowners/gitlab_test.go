package codeowners_test

import (
	"testing"

	"eventbook/catalog/format/codeowners"
)

func TestGitLabRules(t *testing.T) {
	const plain = "* @all\ndepot/events/ @depot\n/top/ @top\n"
	const sections = plain + "!*.lock\n/top/*.lock @late\n[Wire] @wire\n*.proto\n!/top/\n[Other]\n[wire]\n/top/a.avsc @wire\n"
	for _, c := range []struct{ file, content, path, want string }{
		{".gitlab/CODEOWNERS", plain, "services/depot/events/a.yaml", "@depot"},
		{"~billing/.gitlab/CODEOWNERS", plain, "services/depot/events/a.yaml", "@depot"},
		{".gitlab/CODEOWNERS", plain, "services/top/a.yaml", "@all"},
		{"CODEOWNERS", plain, "services/depot/events/a.yaml", "@all"},
		{".github/CODEOWNERS", sections, "services/depot/events/a.yaml", "@all"},
		{"CODEOWNERS", sections, "services/depot/events/a.yaml", "@depot"},
		{"CODEOWNERS", sections, "top/a.lock", ""},
		{"CODEOWNERS", sections, "a.proto", "@wire"},
		{"CODEOWNERS", sections, "top/a.proto", "@top"},
		{"CODEOWNERS", sections, "top/a.avsc", "@top"},
	} {
		if got := codeowners.Parse(c.file, []byte(c.content)).Owner(c.path).Get().Team; got != c.want {
			t.Errorf("%s gives %s to %q, want %q", c.file, c.path, got, c.want)
		}
	}
}
