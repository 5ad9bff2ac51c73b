package web

func fieldsPage(r *request) (*response, error) {
	return r.page(r.portal.FieldsPage(r.edition.Glossary(), r.query()))
}

func fieldPage(r *request) (*response, error) {
	term := r.edition.Glossary().Term(r.param("name"))
	if term == nil {
		return nil, notFound("No event has a field %s.", r.param("name"))
	}
	return r.page(r.portal.FieldPage(term, r.query()))
}

func personalDataPage(r *request) (*response, error) {
	return r.page(r.portal.PersonalDataPage(r.edition.Glossary(), r.query()))
}
