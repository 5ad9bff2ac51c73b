// The lines of a subscription follow the form as it is filled in. The server writes them, so that quoting has one home.
let pendingLines;

const updateLines = async (event) => {
  const form = event.target.closest("[data-subscribe]");
  if (!form) return;
  event.preventDefault();
  pendingLines?.abort();
  const { signal } = (pendingLines = new AbortController());
  const url = new URL(form.action);
  url.search = new URLSearchParams(new FormData(form));
  const code = "[data-subscription-lines] code";
  try {
    const response = await fetch(url, { signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    document.querySelector(code).replaceChildren(...page.querySelector(code).childNodes);
    history.replaceState(null, "", url.search + location.hash);
  } catch {
    // Lines that no longer match the form must not stay, so the page itself says what is wrong.
    if (!signal.aborted) location.assign(url);
  }
};

document.addEventListener("input", updateLines);
document.addEventListener("submit", updateLines);
