package catalog

// GeneratedFile is one of several files made for the user.
type GeneratedFile struct {
	// Path is slash-separated, from the folder that the files go into.
	Path    string
	Content []byte
}
