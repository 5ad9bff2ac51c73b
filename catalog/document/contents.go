package document

import "eventbook/catalog"

// Contents gives the files of a finished load, so that two loads can be compared
// file by file. It answers only for the files that the load has parsed.
type Contents interface {
	Files
	// Inventory describes each file that the catalog is read from, by its path.
	Inventory() map[string]InventoryItem
	// Secrets returns the credentials that other files' references show a file to hold.
	Secrets(path string) Secrets
}

// SecretsOf returns what the files of a snapshot know of the credentials in one of them.
func SecretsOf(files catalog.Files, path string) Secrets {
	if contents, isLoad := files.(Contents); isLoad {
		return contents.Secrets(path)
	}
	return nil
}

// InventoryItem describes one file of a load.
type InventoryItem struct {
	Role FileRole
	// Digest changes with the file, and with anything that its reader looked at.
	Digest catalog.Digest
}

// FileRole is what a file is to a catalog.
type FileRole uint8

// The roles of files.
const (
	// Auxiliary is a file that a reader has opened, and that is no contract by itself.
	// It may hold other things too, which must not be shown.
	Auxiliary FileRole = iota
	// ContractFile is a file in a contract format, a manual, or a broken file that was meant as a contract.
	ContractFile
	// SchemaFile is a file in a schema language.
	SchemaFile
)
