package load

import (
	"fmt"
	"sync"
	"testing"
	"testing/fstest"

	"eventbook/catalog/document"
	"eventbook/catalog/source/tree"
)

// A preview or a step through history borrows schemas from a reader that is still
// at work, and may use them at once.
func TestARecorderRepeatsItsAnswersWhileItsReaderRuns(t *testing.T) {
	files, err := tree.FS(fstest.MapFS{"money.json": {Data: []byte(`{"type": "integer"}`)}})
	if err != nil {
		t.Fatal(err)
	}
	answers := &recorder{cache: newLoader(files, Options{}, nil).fileCache, opened: map[string]*document.Packed{}}
	answers.Open("money.json")

	const questions = 20000
	var borrower sync.WaitGroup
	borrower.Go(func() {
		for range questions {
			if answers.Open("money.json") == nil {
				t.Error("the recorder forgot a file")
				return
			}
		}
	})
	for i := range questions {
		answers.Open(fmt.Sprintf("missing%d.json", i))
	}
	borrower.Wait()
}
