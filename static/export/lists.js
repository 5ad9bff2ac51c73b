// Filters a list. The export has a page with all of its rows, and with an index of what the
// filters look at (filter.Index). This keeps the rows that pass, and counts the menus again.
const rowSelector = "#whole-list > table > tbody > tr, #whole-list > .cards > li, #whole-list .findings > li";
const maxFilterWords = 16;

const loadWholeList = async (url) => {
  const page = new DOMParser().parseFromString(await (await fetchFile(url)).text(), "text/html");
  const index = JSON.parse(page.getElementById("list-index").textContent);
  const rows = page.querySelectorAll(rowSelector);
  // The forms of one thing, such as the versions of an event, share a number.
  let thing = 0;
  index.items.forEach((item, i) => Object.assign(item, { row: rows[i], thing: item.repeats ? thing : ++thing }));
  return { ...index, content: page.getElementById("whole-list") };
};

// chosenValue returns the value that the URL asks of a facet, in the list's own spelling.
const chosenValue = (facet, query) => {
  const asked = query.get(facet.key)?.trim();
  if (!asked || Object.hasOwn(facet.labels, asked)) return asked;
  const same = (text) => text.toLowerCase() === asked.toLowerCase();
  return Object.keys(facet.labels).find((value) => same(value) || same(facet.labels[value])) ?? asked;
};

// passing returns the items that pass every filter. The menu of a facet ignores that facet's own.
const passing = (list, items, ignored) =>
  items.filter((item) =>
    list.facets.every((facet, n) => facet === ignored || (facet.chosen ? item.values[n].includes(facet.chosen) : item.needs !== facet.key)),
  );

const firstForms = (items) => items.filter((item, i) => item.thing !== items[i - 1]?.thing);
const compareTexts = (a, b) => Number(a > b) - Number(a < b);
const labelOf = (facet, value) => (Object.hasOwn(facet.labels, value) ? facet.labels[value] : value);

// menuOf returns the elements of a facet's menu, or none if it cannot change the list.
const menuOf = (list, items, facet, total) => {
  const n = list.facets.indexOf(facet);
  const things = new Map(facet.chosen ? [[facet.chosen, new Set()]] : []);
  for (const item of passing(list, items, facet)) {
    for (const value of item.values[n]) things.set(value, (things.get(value) ?? new Set()).add(item.thing));
  }
  const all = [...things].map(([value, { size }]) => ({ value, size, label: labelOf(facet, value), chosen: value === facet.chosen }));
  if (!all.some(({ size, chosen }) => chosen || size !== total)) return [];
  all.sort((a, b) => b.size - a.size || compareTexts(a.label, b.label));
  const shown = all.filter(({ chosen }, i) => chosen || i < list.maxChoices);
  const options = shown.map(({ value, size, label, chosen }) => {
    const link = { href: withParam(facet.key, chosen ? "" : value), rel: "nofollow", ariaCurrent: chosen ? "true" : null };
    return element("li", {}, element("a", link, element("span", {}, label), " ", element("small", { className: "count" }, figure(size))));
  });
  const more = all.length > shown.length && element("li", { className: "more" }, `and ${figure(all.length - shown.length)} more`);
  return [element("p", { className: "nav-title" }, facet.title), element("ul", { className: "options", ariaLabel: facet.title }, ...options, more)];
};

const chipOf = (facet) =>
  element(
    "a",
    { className: "chip", href: withParam(facet.key, "") },
    element("span", { className: "visually-hidden" }, "Remove the filter "),
    `${facet.title}: `,
    element("b", {}, labelOf(facet, facet.chosen)),
  );

// contentWith returns the list's markup with only some rows, whose links were relative to another page.
const contentWith = (list, items, url) => {
  const holders = items.map(({ row }) => row.parentElement);
  for (const holder of new Set(list.items.map(({ row }) => row.parentElement))) holder.replaceChildren();
  items.forEach(({ row }, i) => holders[i].append(row));
  for (const group of list.content.querySelectorAll("section:not(:has(li))")) group.remove();
  for (const note of list.content.querySelectorAll("[data-filter]")) {
    if (!list.facets.some(({ key, chosen }) => note.dataset.filter === `${key}=${chosen}`)) note.remove();
  }
  for (const link of list.content.querySelectorAll("a[href]")) link.href = new URL(link.getAttribute("href"), url);
  return [...list.content.children];
};

const nothingListed = (noun) =>
  element(
    "div",
    { className: "blank" },
    element("h2", {}, `No ${noun}s match`),
    element("p", {}, element("a", { href: location.pathname }, "Clear the filters")),
  );

const fillForm = (form, list, query) => {
  for (const name of ["q", "sort"]) {
    if (form.elements[name] && query.get(name)) form.elements[name].value = query.get(name);
  }
  for (const { key, chosen } of list.facets) {
    if (chosen) form.append(element("input", { type: "hidden", name: key, value: chosen }));
  }
};

const filterList = async (url, query) => {
  const list = await loadWholeList(url);
  for (const facet of list.facets) facet.chosen = chosenValue(facet, query);
  const typed = query.get("q") ?? "";
  const words = (splitWords(typed).length ? splitWords(typed) : typed.split(/\s+/)).slice(0, maxFilterWords);
  const matching = list.items.filter(({ text }) => text === undefined || words.every((word) => text.includes(word)));
  const listed = firstForms(passing(list, matching));
  const sortKey = (item) => item.sortKeys?.[query.get("sort")] ?? "";
  listed.sort((a, b) => compareTexts(sortKey(a), sortKey(b)));

  const main = document.querySelector("main");
  const form = main.querySelector("form.toolbar");
  if (form) fillForm(form, list, query);
  let tally = main.querySelector(".tally");
  if (!tally) main.querySelector(".page-head").after((tally = element("div", { className: "tally" })));
  const whole = firstForms(list.items.filter((item) => !item.needs)).length;
  const total = listed.length < whole ? `${figure(listed.length)} of ${count(whole, list.noun)}` : count(listed.length, list.noun);
  const chips = list.facets.filter(({ chosen }) => chosen).map(chipOf);
  tally.replaceChildren(element("span", {}, total), ...chips, ...tally.querySelectorAll("button"));

  while (tally.nextSibling) tally.nextSibling.remove();
  const { start, end, pager } = pageOf(listed.length, list.pageSize);
  main.append(...(listed.length ? contentWith(list, listed.slice(start, end), url) : [nothingListed(list.noun)]), pager);
  const menus = list.facets.filter(({ inMenu, chosen }) => inMenu || chosen).flatMap((facet) => menuOf(list, matching, facet, listed.length));
  document.querySelector("#side .nearby")?.replaceChildren(...menus);
};

const wholeListLink = document.getElementById("whole-list-link");
if (wholeListLink && location.search) {
  // The stylesheet hides the unfiltered rows meanwhile.
  document.documentElement.classList.add("filtering");
  whenParsed
    .then(() => filterList(wholeListLink.href, new URLSearchParams(location.search)))
    .catch(() => showNotice("The filters could not be loaded, so nothing here is filtered."))
    .finally(() => document.documentElement.classList.remove("filtering"));
}
