// Package contracts holds the sample catalog: the events of Larkspur Freight,
// an invented carrier. The portal serves it when it is given no folder.
package contracts

import (
	"embed"
	"io/fs"
)

//go:embed eventbook.yaml billing booking customer-care depot fleet lockers notifications partner-gateway
//go:embed docs flows shared
var files embed.FS

// FS returns the sample, with eventbook.yaml at its root.
func FS() fs.FS { return files }
