package live

import (
	"fmt"
	"strings"

	"eventbook/catalog"
)

// Withheld says which of the root and its sources are left out, because their exclusions cannot be read.
func (e *Edition) Withheld() catalog.Findings { return e.loaded.Withheld() }

// requireComparable refuses an edition whose withheld events would seem to be removed.
func (e *Edition) requireComparable() error {
	if withheld := e.loaded.AsWritten().Withheld(); len(withheld) > 0 {
		return IncomparableError{fmt.Errorf("%s: %s", withheld[0].Position, strings.TrimSuffix(withheld[0].Message, "."))}
	}
	return nil
}
