// A subscription's button copies the whole address of the link beside it. The
// server cannot write it into the page, as it need not know its own host.
document.addEventListener("DOMContentLoaded", () => {
  for (const button of document.querySelectorAll("[data-subscription]")) {
    button.dataset.copy = button.previousElementSibling.href;
  }
});
