// A static host ignores a query, so a view such as /deprecations?team=depot is written as
// a page of its own, deprecations/team=depot/. This leads from the first address to the second.
const viewParameters = ["commit", "domain", "event", "impact", "in", "owner", "page", "service", "subscriber", "team", "type"];

// This does what queryName does in web/export.
const queryName = (pairs) =>
  pairs
    .map((pair) => pair.map((text) => encodeURIComponent(text).replace(/[!'()*]/g, (c) => `%${c.charCodeAt(0).toString(16).toUpperCase()}`)).join("="))
    .join(",")
    .replaceAll("%", "!");

whenParsed.then(async () => {
  const query = new URLSearchParams(location.search);
  if (query.get("page") === "1") query.delete("page");
  const pairs = viewParameters.filter((key) => query.get(key)).map((key) => [key, query.get(key)]);
  if (!pairs.length || document.querySelector("#whole-list-link, #search-results")) return;
  const view = new URL(`./${queryName(pairs)}/${location.hash}`, location.href);
  const response = await fetch(view, { method: "HEAD" }).catch(() => null);
  if (response?.ok) location.replace(view);
  else showNotice("This copy of the portal does not have the filter that the link asks for, so nothing here is filtered.");
});
