package live

import "eventbook/catalog"

// Withheld says which of the root and its sources are left out, because their exclusions cannot be read.
func (e *Edition) Withheld() catalog.Findings { return e.loaded.Withheld() }
