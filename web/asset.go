package web

// asset serves a stylesheet, script or icon. Its name changes with its
// content, so a browser may keep it for good.
func asset(r *request) (*response, error) {
	found := r.server.assets.Find(r.param("name"))
	// Anyone may ask for an asset, and each other spelling would be compressed anew.
	if found == nil || r.path != "/assets/"+found.Name {
		return nil, notFound("There is no such asset. Reload the page that asked for it.")
	}
	res := newResponse(found.MediaType, found.Content)
	res.header.Set("Cache-Control", "public, max-age=31536000, immutable")
	res.asset = true
	return res, nil
}
