// The menu that copies a link to an event, or to one of its sections or fields.
document.addEventListener("DOMContentLoaded", () => {
  const menu = document.getElementById("link-menu");
  if (!menu) return;
  const title = document.querySelector("h1").textContent;
  const main = document.querySelector(".link-button");
  const { hostname } = menu.querySelector("[data-to=latest] a");
  menu.querySelector("[data-local-hint]").hidden = !/^(.*\.)?localhost$|^127\.|^\[::1]$/.test(hostname);
  let opener = main;
  let place = null;

  // One button follows the pointer and the focus, so that no row needs its own.
  const rover = main.cloneNode();
  rover.className = "copy link-rover";
  rover.append(main.querySelector(".icon").cloneNode(true));
  let under = null;
  const follow = ({ type, target }) => {
    // Moving the button would take the focus from it.
    if (menu.matches(":popover-open") || (type === "pointerover" && rover.matches(":focus-visible"))) return;
    const holder = target.closest?.("tr[id], .section-head, .prose :is(h3, h4, h5, h6)[id]");
    const anchor = holder?.querySelector(":is(th, h2) > a[href^='#'], .prose-anchor");
    if (!anchor || anchor.nextSibling === rover) return;
    const id = anchor.getAttribute("href").slice(1);
    under = { id, name: (anchor.textContent || holder.textContent).trim() };
    rover.ariaLabel = `Copy a link to ${under.name}`;
    anchor.after(rover);
  };
  document.addEventListener("pointerover", follow);
  document.addEventListener("focusin", follow);

  for (const button of [main, rover]) {
    button.addEventListener("click", () => {
      opener = button;
      place = button === rover ? under : null;
      menu.querySelector("b").textContent = place?.name ?? title;
      menu.classList.toggle("within", Boolean(place));
      for (const link of menu.querySelectorAll("a")) link.hash = place?.id ?? "";
    });
  }

  const position = () => {
    const from = opener.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = menu;
    const left = Math.min(opener === main ? from.right - width : from.left, innerWidth - width - 8);
    const top = from.bottom + height + 12 < innerHeight ? from.bottom + 4 : from.top - height - 4;
    Object.assign(menu.style, { left: `${scrollX + Math.max(left, 8)}px`, top: `${scrollY + Math.max(top, 8)}px` });
  };
  menu.addEventListener("beforetoggle", ({ newState }) => newState === "open" && requestAnimationFrame(position));
  menu.addEventListener("toggle", ({ newState }) => newState === "open" && menu.querySelector("[data-link]").focus({ preventScroll: true }));

  const element = (name, properties) => Object.assign(document.createElement(name), properties);
  const forms = (url, label) => {
    const text = label.replace(/[\\`*_[\]<>&|~$]/g, "\\$&");
    const target = url.replace(/[()]/g, (bracket) => (bracket === "(" ? "%28" : "%29"));
    // The pages of an export end in a slash.
    const below = (page, name) => `${page.replace(/\/$/, "")}/${name}`;
    const { width, height } = menu.dataset;
    const frame = () => element("iframe", { src: below(url, "embed"), width, height, title: label, frameBorder: 0 }).outerHTML;
    return {
      plain: () => ({ text: url }),
      markdown: () => ({ text: `[${text}](${target})` }),
      rich: () => ({ text: url, html: element("a", { href: url, textContent: label }).outerHTML }),
      badge: () => ({ text: `[![${text}](${below(target, "badge.svg")})](${target})` }),
      card: () => ({ text: frame() }),
    };
  };

  menu.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-link]");
    if (!button) return;
    const link = menu.querySelector(`[data-to=${menu.querySelector(":checked").value}] a`);
    const event = [title, link.dataset.version].filter(Boolean).join(" ");
    const label = (place ? `${event}: ${place.name}` : event).replace(/\s+/g, " ");
    const detail = forms(link.href, label)[button.dataset.link]();
    button.dispatchEvent(new CustomEvent("copyrequest", { bubbles: true, detail }));
  });
});
