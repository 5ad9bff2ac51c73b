// Marks the section being read, and keeps the current page in sight in the left navigation.
document.addEventListener("DOMContentLoaded", () => {
  const nearby = document.querySelector("#side .nearby");
  const here = nearby?.querySelector("[aria-current=page]");
  if (here && here.offsetTop > nearby.clientHeight - 80) nearby.scrollTop = here.offsetTop - nearby.clientHeight / 2;

  const links = [...document.querySelectorAll(".contents a")];
  const target = (link) => document.getElementById(link.getAttribute("href").slice(1));
  const mark = () => {
    const atEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
    const line = atEnd ? innerHeight : 140;
    const current = links.findLast((link) => target(link)?.getBoundingClientRect().top < line) ?? links[0];
    for (const link of links) link.ariaCurrent = link === current ? "location" : null;
  };
  addEventListener("scroll", mark, { passive: true });
  mark();
});

// On a narrow screen "on this page" lies over the text, and so closes when it is used.
document.addEventListener("click", ({ target }) => target.closest(".contents:popover-open a")?.parentElement.hidePopover());

// A menu closes on Escape, and on a click elsewhere.
const closeMenus = (event) => {
  for (const menu of document.querySelectorAll("details.picker[open]")) {
    if (event.key === "Escape" || (event.type === "click" && !menu.contains(event.target))) menu.open = false;
  }
};
document.addEventListener("click", closeMenus);
document.addEventListener("keydown", closeMenus);
