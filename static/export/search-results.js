// Fills the search page of an export with the hits for its query.
const hitsPerPage = 20;

const hitItem = (hit) => {
  const status = hit.status && hit.status !== "active" && element("span", { className: `badge ${hit.status}` }, hit.status);
  const context = element("span", { className: "muted" }, [hit.context, hit.where].filter(Boolean).join(" · "));
  const head = element("div", { className: "hit-head" }, element("a", { href: hit.url }, hit.title), status, context, element("span", { className: "tag" }, hit.kind));
  const snippet = hit.snippet && element("p", {}, ...hit.fragments.map(({ text, match }) => (match ? element("mark", {}, text) : text)));
  return element("li", {}, head, snippet);
};

const remarkOn = ({ corrections, partial, total }) => {
  const sentences = corrections.map(({ typed, used }) => `“${typed}” was read as “${used}”.`);
  if (partial && total) sentences.push("Nothing has all the words, so these have some of them.");
  return sentences.length ? element("div", { className: "notice info" }, element("div", {}, sentences.join(" "))) : "";
};

whenParsed.then(async () => {
  const results = document.getElementById("search-results");
  const query = new URLSearchParams(location.search).get("q")?.trim();
  if (!results || !query) return;
  document.querySelector("main input[name=q]").value = query;
  document.title = `${query} · ${document.title}`;
  try {
    const answer = await searchExport(query, (total) => pageOf(total, hitsPerPage));
    const tally = element("div", { className: "tally", role: "status" }, element("span", {}, count(answer.total, "result")));
    const hits = answer.total ? element("ol", { className: "hits" }, ...answer.hits.map(hitItem)) : "";
    results.replaceChildren(tally, remarkOn(answer), hits, pageOf(answer.total, hitsPerPage).pager);
    if (answer.total) document.getElementById("help").remove();
  } catch {
    showNotice("The search index could not be loaded.");
  }
});
