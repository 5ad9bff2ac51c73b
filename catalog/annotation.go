package catalog

import "slices"

// Annotation is a key that has no place of its own on a page, such as $comment
// or an extension. It is shown as it is written. No check reads it.
type Annotation struct {
	Key   string
	Value JSON
}

// MergeAnnotations returns those of near, and then those of far whose keys near lacks.
func MergeAnnotations(near, far []Annotation) []Annotation {
	if len(near) == 0 {
		return far
	}
	if len(far) == 0 {
		return near
	}
	stated := make(map[string]bool, len(near))
	for _, annotation := range near {
		stated[annotation.Key] = true
	}
	return append(slices.Clip(near), slices.DeleteFunc(slices.Clone(far), func(a Annotation) bool { return stated[a.Key] })...)
}
