package catalog

// Fact is something that a file states. A nil *Fact is not stated.
type Fact[T any] struct {
	Value T
	At    Position
	// From names the source of a derived fact, such as "Kafka binding" or
	// "CODEOWNERS". It is empty for one written in x-contract.
	From string
}

// Get returns the value, or the zero value when the fact is not stated.
func (f *Fact[T]) Get() (value T) {
	if f != nil {
		value = f.Value
	}
	return value
}

// Position returns the fact's position, or the zero one when it is not stated.
func (f *Fact[T]) Position() (at Position) {
	if f != nil {
		at = f.At
	}
	return at
}

// Text is a fact in words, or one that names a field.
type Text = Fact[string]
