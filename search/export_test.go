package search

const MaxLayers = maxLayers

// Layers returns the number of documents in each layer.
func (ix *Index) Layers() []int {
	var sizes []int
	for _, l := range ix.own.layers {
		sizes = append(sizes, l.store.Len())
	}
	return sizes
}
