package glossary

// Disagree reports whether two results of TypeName stand for different types, and not just for a vaguer and an exact one.
func Disagree(a, b string) bool { return !covers(a, b) && !covers(b, a) }
