// What is folded away on screen belongs on paper, and is folded again afterwards.
let unfolded = [];
addEventListener("beforeprint", () => {
  unfolded = document.querySelectorAll("main details:not(.picker, [open])");
  for (const details of unfolded) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of unfolded) details.open = false;
});
