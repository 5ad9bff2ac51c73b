// The search palette: a combobox in a modal dialog, opened with / or Ctrl-K.
const maxHits = 12;

const element = (tag, className, ...children) => {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.filter(Boolean));
  return made;
};

const option = (url, ...children) => {
  const link = element("a", "", ...children);
  return Object.assign(link, { href: url, role: "option", tabIndex: -1 });
};

// Loading the page again leads through the sign-in and back to it.
const signInOption = () => {
  const link = option(location.href, element("b", "", "Sign in to search"));
  link.addEventListener("click", (event) => {
    event.preventDefault();
    location.reload();
  });
  return link;
};

const hitOption = (hit) => {
  const status = hit.status && hit.status !== "active" && element("span", `badge ${hit.status}`, hit.status);
  const fragments = hit.fragments?.map((part) => (part.match ? element("mark", "", part.text) : part.text)) ?? [hit.snippet];
  return option(
    hit.url,
    element("span", "", element("b", "", hit.title), status, hit.context),
    element("span", "hit-kind", hit.kind),
    element("span", "", ...fragments),
    element("span", "hit-where", hit.where),
  );
};

const fieldOption = (field) =>
  option(
    field.url,
    element("span", "", element("b", "", field.name)),
    element("span", "hit-kind", "field"),
    element("span", "", "Every event that carries it, and who uses it"),
  );

// askServer returns null if the reader must sign in again.
const askServer = async (query, signal) => {
  const response = await fetch(`${document.documentElement.dataset.base}/api/v1/search?${query}&limit=${maxHits}`, { signal, redirect: "manual" });
  // A proxy that signs people in redirects where the portal would refuse.
  return response.status === 401 || response.type === "opaqueredirect" ? null : response.json();
};

document.addEventListener("DOMContentLoaded", () => {
  const dialog = document.getElementById("palette");
  if (!dialog) return;
  const form = dialog.querySelector("form");
  const input = form.elements.q;
  const list = dialog.querySelector("[role=listbox]");
  const status = dialog.querySelector("[role=status]");
  let selected = 0;
  let request = new AbortController();
  let searching = Promise.resolve();

  const select = (index) => {
    const options = [...list.children];
    selected = options.length && (index + options.length) % options.length;
    options.forEach((each, i) => Object.assign(each, { id: `hit-${i}`, ariaSelected: i === selected }));
    input.ariaExpanded = options.length > 0;
    if (options.length) input.setAttribute("aria-activedescendant", `hit-${selected}`);
    else input.removeAttribute("aria-activedescendant");
    options[selected]?.scrollIntoView({ block: "nearest" });
  };

  const show = (options, message) => {
    list.replaceChildren(...options);
    status.textContent = message;
    select(0);
  };

  const search = async () => {
    request.abort();
    const { signal } = (request = new AbortController());
    if (!input.value.trim()) return show([], "");
    const query = new URLSearchParams({ q: input.value });
    if (!list.children.length) status.textContent = "Searching…";
    try {
      const answer = await (window.searchWithoutServer?.(input.value, maxHits) ?? askServer(query, signal));
      if (signal.aborted) return;
      if (!answer) return show([signInOption()], "Your session has ended.");
      const { total, hits, field, error } = answer;
      if (error) return show([], error);
      const options = hits.slice(0, maxHits).map(hitOption);
      // The best hit stays first, for those who press Enter at once.
      if (field) options.splice(1, 0, fieldOption(field));
      if (total > hits.length) options.push(option(`${form.action}?${query}`, element("b", "", `See all ${total} results`)));
      show(options, total === 1 ? "1 result" : `${total || "No"} results`);
    } catch {
      if (!signal.aborted) show([], "Search is not answering.");
    }
  };

  const open = (event) => {
    event.preventDefault();
    if (!dialog.open) dialog.showModal();
    input.select();
  };

  document.addEventListener("click", (event) => event.target.closest("[data-palette]") && open(event));
  document.addEventListener("keydown", (event) => {
    const modified = event.ctrlKey || event.metaKey;
    // The palette's box keeps the focus for a frame after it has closed.
    const typing = event.target === input ? dialog.open : event.target.closest?.("input, textarea, select, [contenteditable]");
    if (modified ? event.key === "k" : event.key === "/" && !typing) open(event);
  });
  input.addEventListener("input", () => (searching = search()));
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.isComposing) return;
    event.preventDefault();
    select(selected + step);
  });
  // Enter waits for the answer to what was typed, so that a quick typist gets the right hit.
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await searching;
    if (list.children[selected]) list.children[selected].click();
    else if (input.value.trim()) form.submit();
  });
  list.addEventListener("mousemove", (event) => {
    const index = [...list.children].indexOf(event.target.closest("a"));
    if (index >= 0 && index !== selected) select(index);
  });
  // A hit may be a place on this very page, and the backdrop counts as the dialog.
  dialog.addEventListener("click", (event) => (event.target === dialog || event.target.closest("a")) && dialog.close());
});
