package web

import "eventbook/web/view/browse"

func fieldsPage(r *request) (*response, error) {
	return r.page(browse.FieldsPage(r.portal, r.edition.Glossary(), r.query()))
}

func fieldPage(r *request) (*response, error) {
	term := r.edition.Glossary().Term(r.param("name"))
	if term == nil {
		return nil, notFound("No event has a field %s.", r.param("name"))
	}
	return r.page(browse.FieldPage(r.portal, term, r.query()))
}

func personalDataPage(r *request) (*response, error) {
	return r.page(browse.PersonalDataPage(r.portal, r.edition.Glossary(), r.query()))
}
