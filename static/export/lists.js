// Filters a list. The export has a page with all of its rows, and with an index of what the
// filters look at (filter.Index). This keeps the rows that pass, and counts the menus again.
const rowSelector = "table.events > tbody > tr, .cards > li, .findings > li";
const maxFilterWords = 16;

// loadPage returns the content of a page, whose links are made to work from any other.
const loadPage = async (url) => {
  const { body } = new DOMParser().parseFromString(await (await fetchFile(url)).text(), "text/html");
  for (const link of body.querySelectorAll("main a[href]")) link.href = new URL(link.getAttribute("href"), url);
  return body.querySelector("main");
};

const loadWholeList = async (url) => {
  const page = await loadPage(url);
  const index = JSON.parse(page.querySelector("#list-index").textContent);
  // The forms of one thing, such as the versions of an event, share a number.
  let thing = 0;
  index.items.forEach((item, position) => Object.assign(item, { position, thing: item.repeats ? thing : ++thing }));
  return { ...index, content: page.querySelector("#whole-list"), parts: [...page.querySelectorAll("#list-parts a")] };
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

// contentWith returns the list's markup with only some rows. A long list has them in parts, of which it loads those that it needs.
const contentWith = async (list, items) => {
  const size = list.partSize || list.items.length;
  const partOf = ({ position }) => Math.floor(position / size);
  const numbers = [...new Set(items.map(partOf))];
  const parts = list.partSize ? await Promise.all(numbers.map((number) => loadPage(list.parts[number].href))) : [list.content];
  const rowsOf = new Map(numbers.map((number, i) => [number, parts[i].querySelectorAll(rowSelector)]));
  const rows = items.map((item) => rowsOf.get(partOf(item))[item.position % size]);
  const holders = rows.map((row) => row.parentElement);
  for (const holder of holders) holder.replaceChildren();
  rows.forEach((row, i) => holders[i].append(row));
  const notes = [...list.content.querySelectorAll("[data-filter]")];
  return [
    ...notes.filter((note) => list.facets.some(({ key, chosen }) => note.dataset.filter === `${key}=${chosen}`)),
    ...new Set(holders.map((holder) => holder.closest("section, table, .cards"))),
  ];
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
  const { start, end, pager } = pageOf(listed.length, list.pageSize);
  const content = listed.length ? await contentWith(list, listed.slice(start, end)) : [nothingListed(list.noun)];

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
  main.append(...content, pager);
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
