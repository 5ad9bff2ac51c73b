// Prints a review, and unfolds the item of a checklist that a finding links to.
{
  document.querySelector("[data-print]")?.addEventListener("click", () => print());
  const unfold = () => document.querySelector(".checklist > details:target")?.setAttribute("open", "");
  addEventListener("hashchange", unfold);
  addEventListener("load", unfold);
}
