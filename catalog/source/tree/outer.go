package tree

import "os"

// Prefix implements Nested.
func (t *folderTree) Prefix() string {
	if t.Checkout == nil {
		return ""
	}
	return t.Checkout.Prefix
}

// ReadOuter implements Nested.
func (t *folderTree) ReadOuter(name string) ([]byte, ID, error) {
	if t.Checkout == nil {
		return nil, ID{}, os.ErrNotExist
	}
	return (&folderTree{Folder: &Folder{Dir: t.Checkout.Top}}).Read(name)
}
