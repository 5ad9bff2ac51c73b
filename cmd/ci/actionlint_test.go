package ci_test

import (
	"fmt"
	"os"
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
	if _, err := exec.LookPath("actionlint"); err != nil {
		t.Skip("actionlint is not on the path")
	}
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
	if output, status := shell(t, repo.Dir, "actionlint -no-color", "PATH="+os.Getenv("PATH")); status != 0 {
		t.Error(output)
	}
}
