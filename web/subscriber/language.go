package subscriber

import "slices"

// Language is one for which there are steps to paste.
type Language struct {
	// ID names the language in a URL, and its file of templates.
	ID, Title string
	// Project says where to paste, and what must be installed.
	Project string

	// separator joins the words of a folder's name.
	separator string
	quote     func(string) string
	// decodesTimes reports that its Avro library gives a time for a logical type, and not a number.
	decodesTimes bool
}

// Languages returns all languages, the default first.
func Languages() []Language {
	return []Language{
		{ID: "typescript", Title: "TypeScript", Project: "the folder of your package.json", separator: "-", quote: quoteWithSurrogates},
		{ID: "java", Title: "Java", Project: "the folder of your pom.xml", separator: "_", quote: quoteWithSurrogates},
		{ID: "go", Title: "Go", Project: "the folder of your go.mod", quote: quoteWithLongEscapes, decodesTimes: true},
		{ID: "python", Title: "Python", Project: "the top folder of your project, in its virtual environment", separator: "_", quote: quoteWithLongEscapes, decodesTimes: true},
	}
}

// LanguageByID returns a language, or the default for an id that is not known.
func LanguageByID(id string) Language {
	all := Languages()
	return all[max(0, slices.IndexFunc(all, func(l Language) bool { return l.ID == id }))]
}
