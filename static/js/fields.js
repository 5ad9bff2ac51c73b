// The filter and "Unfold all" of a large table of fields. Folding itself needs no script.
const foldsIn = (box) => [...box.querySelectorAll(".fold > td > details")];

// A row is found by its text, and by the names of the fields that it has in common with another.
// A word with a dot in it is also looked for in paths.
const matches = (row, words) => {
  const paths = [row, ...row.querySelectorAll(".same > [id]")].map(({ id }) => id.replace(/^\w+-/, "").toLowerCase());
  const names = paths.map((path) => path.slice(path.lastIndexOf(".") + 1));
  const text = [...[...row.cells].map((cell) => cell.textContent.toLowerCase()), ...names].join(" ");
  return words.every((word) => text.includes(word) || (word.includes(".") && paths.some((path) => path.includes(word))));
};

// filter hides the rows that neither match nor hold a match, and returns the number of matches.
const filter = (table, words) => {
  let found = 0;
  for (const row of table.tBodies[0].rows) {
    if (row.matches(".fold")) continue;
    const fold = row.nextElementSibling?.matches(".fold") ? row.nextElementSibling : null;
    const own = matches(row, words);
    const below = fold ? filter(fold.querySelector("table"), words) : 0;
    row.classList.toggle("unmatched", !own && !below);
    if (fold) {
      fold.classList.toggle("unmatched", !own && !below);
      fold.querySelector("details").open = below > 0;
      // An object that matches can be opened, to see all of its fields.
      if (own && !below) showAllRows(fold);
    }
    found += Number(own) + below;
  }
  return found;
};

const showAllRows = (within) => {
  for (const row of within.querySelectorAll(".unmatched")) row.classList.remove("unmatched");
};

const setUp = (box) => {
  const input = box.querySelector(".field-tools input");
  const button = box.querySelector(".field-tools button");
  const status = box.querySelector("[role=status]");
  // The folds that were open before filtering, or null while there is no filter.
  let openBefore = null;

  const apply = () => {
    const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    if (words.length) {
      openBefore ??= new Set(foldsIn(box).filter((fold) => fold.open));
      const found = filter(box.querySelector("table"), words);
      status.textContent = found === 1 ? "1 match" : `${found || "No"} matches`;
    } else if (openBefore) {
      showAllRows(box);
      for (const fold of foldsIn(box)) fold.open = openBefore.has(fold);
      openBefore = null;
      status.textContent = "";
    }
  };
  input.addEventListener("input", apply);

  // Following a link to a field shows it, even if it is folded or filtered away.
  const reveal = (id) => {
    const target = document.getElementById(id);
    if (!box.contains(target) || target.checkVisibility()) return;
    input.value = "";
    apply();
    for (let fold = target; (fold = fold.parentElement.closest("details")); ) fold.open = true;
    target.scrollIntoView();
  };
  // Unlike decodeURIComponent, this reads any fragment.
  const idIn = ({ hash }) => new URLSearchParams(`id=${hash.slice(1)}`).get("id");
  document.addEventListener("click", ({ target }) => {
    const link = target.closest("a[href^='#']");
    if (link) reveal(idIn(link));
  });
  addEventListener("hashchange", () => reveal(idIn(location)));
  reveal(idIn(location));

  if (!button) return;
  const anyFolded = () => foldsIn(box).some((fold) => !fold.open);
  let labelling = 0;
  // Unfolding all sends an event for each fold, so the label waits for the last.
  box.addEventListener("toggle", () => {
    clearTimeout(labelling);
    labelling = setTimeout(() => (button.textContent = anyFolded() ? "Unfold all" : "Fold all"));
  }, true);
  button.addEventListener("click", () => {
    const open = anyFolded();
    for (const fold of foldsIn(box)) fold.open = open;
  });
};

document.addEventListener("DOMContentLoaded", () => document.querySelectorAll(".field-table.large").forEach(setUp));
