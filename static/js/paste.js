// The paste box shows its verdict in place, so that the payload can be mended and checked again.
let latest;

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-paste]")) return;
  event.preventDefault();
  latest?.abort();
  const { signal } = (latest = new AbortController());
  const outcome = form.querySelector("[data-outcome]");
  outcome.textContent = "Checking…";
  try {
    const response = await fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)), signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    outcome.replaceChildren(page.querySelector(".outcome") ?? `The portal could not check it (status ${response.status}).`);
  } catch {
    if (!signal.aborted) outcome.textContent = "The portal could not be reached.";
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.closest?.("[data-paste]")?.requestSubmit();
});

// A verdict on a text that has since changed would mislead.
document.addEventListener("input", (event) => {
  const outcome = event.target.closest("[data-paste]")?.querySelector("[data-outcome]");
  if (!outcome) return;
  latest?.abort();
  outcome.replaceChildren();
});
