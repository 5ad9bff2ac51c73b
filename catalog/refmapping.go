package catalog

import "strings"

// PathMappings returns the mappings of relative paths, without those of URLs. The configuration may be nil.
func (c *Config) PathMappings() (mappings []RefMapping) {
	if c == nil {
		return nil
	}
	for _, mapping := range c.Refs {
		if strings.HasPrefix(mapping.Prefix, ".") {
			mappings = append(mappings, mapping)
		}
	}
	return mappings
}
