package catalog

// Copy is a message that repeats another, as a generated or a bundled file
// repeats its source. Only the original is shown, and links to the copy lead there.
type Copy struct {
	Message, Original *Message
	// File and OriginalFile are those of the parts that hold the two.
	File, OriginalFile string
	// WholeFile reports that File holds nothing but copies.
	WholeFile bool
}
