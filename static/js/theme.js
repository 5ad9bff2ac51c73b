// Follows the system's theme, unless the reader has chosen the other one.
const root = document.documentElement;
const system = matchMedia("(prefers-color-scheme: dark)");
const key = "eventbook-theme";
let chosen = null;
try {
  chosen = localStorage.getItem(key);
} catch {
  // Storage may be forbidden. A choice then lasts for this page.
}

const systemTheme = () => (system.matches ? "dark" : "light");
const apply = () => {
  root.dataset.theme = chosen ?? systemTheme();
  document.dispatchEvent(new Event("themechange"));
};

root.classList.add("js");
apply();
system.addEventListener("change", apply);
document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-theme-toggle]")) return;
  const next = root.dataset.theme === "dark" ? "light" : "dark";
  chosen = next === systemTheme() ? null : next;
  apply();
  try {
    if (chosen) localStorage.setItem(key, chosen);
    else localStorage.removeItem(key);
  } catch {
    // As above.
  }
});
