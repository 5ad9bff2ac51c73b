package ci_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"eventbook/catalog/source/git/gittest"
)

var yamlBlock = regexp.MustCompile("(?s)```yaml[^\n]*\n(.*?)```")

// The manual's workflows use the action from the repository's root here, so that
// actionlint holds their inputs against action.yml.
func TestTheManualsWorkflowsPassActionlint(t *testing.T) {
	repo := gittest.New(t, "-- action.yml --\n"+readFile(t, filepath.Join(top, "action.yml")))
	pages, _ := filepath.Glob(filepath.Join(top, "docs/*.md"))
	guides, _ := filepath.Glob(filepath.Join(top, "docs/guides/*.md"))
	workflows := 0
	for _, page := range append(pages, guides...) {
		for i, block := range yamlBlock.FindAllStringSubmatch(readFile(t, page), -1) {
			if strings.Contains(block[1], "runs-on:") {
				workflows++
				repo.Write(fmt.Sprintf("-- .github/workflows/%s-%d.yml --\n%s", filepath.Base(page), i, strings.ReplaceAll(block[1], "YOUR-ORG/eventbook@REF", "./")))
			}
		}
	}
	if workflows == 0 {
		t.Fatal("the manual has no workflow")
	}
	// The Makefile holds actionlint's version, and installs it if it is missing.
	if output, err := exec.CommandContext(t.Context(), "make", "-C", top, "actionlint", "DIR="+repo.Dir).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
