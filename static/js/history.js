// Fills in the history of a page that was sent before it had been read.
const fillIn = async (tries) => {
  const pending = document.querySelector("[data-history]");
  if (!pending || tries === 0) return;
  // This request waits for the history, after which the page itself is complete.
  await fetch(pending.dataset.history);
  const answer = await fetch(location.href);
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  for (const part of ["#history", ".title-row"]) {
    const fresh = page.querySelector(part);
    if (fresh) document.querySelector(part).replaceChildren(...fresh.childNodes);
  }
  // The rows stay, since one of them may be the target of the link.
  for (const tag of page.querySelectorAll(".since")) {
    const row = document.getElementById(tag.closest("tr").id);
    if (!row?.matches("tr")) continue;
    row.querySelector(".since")?.remove();
    const cell = row.lastElementChild;
    cell.insertBefore(tag, cell.querySelector(":scope > :not(.prose)"));
  }
  await fillIn(tries - 1);
};

// Should that fail, the page still has its link to the history.
addEventListener("load", () => fillIn(3).catch(() => {}));
