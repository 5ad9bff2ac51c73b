package api

// OEmbed describes a page to a wiki, with the keys of oEmbed 1.0. The type
// "rich" has HTML and a size, and the type "link" has not.
type OEmbed struct {
	Version      string `json:"version"`
	Type         string `json:"type"`
	Title        string `json:"title"`
	AuthorName   string `json:"author_name,omitempty"`
	ProviderName string `json:"provider_name"`
	ProviderURL  string `json:"provider_url"`
	HTML         string `json:"html,omitempty"`
	Width        int    `json:"width,omitzero"`
	Height       int    `json:"height,omitzero"`
}
