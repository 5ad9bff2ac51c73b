package catalog

// NewFile is one of several files made for the user.
type NewFile struct {
	// Path is slash-separated, from the folder that the files go into.
	Path    string
	Content []byte
}
