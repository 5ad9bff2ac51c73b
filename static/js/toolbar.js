// A list follows its sort order as soon as another is chosen.
document.addEventListener("change", ({ target }) => target.matches("[data-submit]") && target.form.requestSubmit());
