package web

// asset serves a stylesheet, script or icon. Its name changes with its
// content, so a browser may keep it for good.
func asset(r *request) (*response, error) {
	found := r.server.assets.Find(r.param("name"))
	if found == nil {
		return nil, notFound("There is no such asset. Reload the page that asked for it.")
	}
	res := content(found.MediaType, found.Content)
	res.header.Set("Cache-Control", "public, max-age=31536000, immutable")
	return res, nil
}
