// The paste box shows its verdict in place, so that the payload can be mended and checked again.
let latest;

// Signing in happens in another tab, so that what was pasted stays.
const signInOffer = () => {
  const link = Object.assign(document.createElement("a"), { href: location.href, target: "_blank", textContent: "Sign in, in a new tab" });
  return ["Your session has ended. ", link, ", and then check again here."];
};

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-paste]")) return;
  event.preventDefault();
  latest?.abort();
  const { signal } = (latest = new AbortController());
  const outcome = form.querySelector("[data-outcome]");
  outcome.textContent = "Checking…";
  try {
    const response = await fetch(form.action, { method: "POST", body: new FormData(form), signal, redirect: "manual" });
    // A proxy that signs people in redirects where the portal would refuse.
    if (response.status === 401 || response.type === "opaqueredirect") return outcome.replaceChildren(...signInOffer());
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const refusal = page.querySelector(".failure .lead")?.textContent;
    outcome.replaceChildren(page.querySelector(".payload-verdict") ?? refusal ?? `The portal could not check it (status ${response.status}).`);
  } catch {
    if (!signal.aborted) outcome.textContent = "The portal could not be reached.";
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.closest?.("[data-paste]")?.requestSubmit();
});

// A verdict on a text that has since changed would mislead.
document.addEventListener("input", (event) => {
  const form = event.target.closest("[data-paste]");
  if (!form) return;
  // Only one of the text and the file is checked, so the one that was given last replaces the other.
  const other = { payload: "file", file: "payload" }[event.target.name];
  if (other) form.elements[other].value = "";
  latest?.abort();
  form.querySelector("[data-outcome]").replaceChildren();
});
