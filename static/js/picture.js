// A drawing that is wider than its box opens at its subject, or else at its middle.
document.addEventListener("DOMContentLoaded", () => {
  for (const canvas of document.querySelectorAll(".picture .canvas")) {
    const subject = (canvas.querySelector(".this rect") ?? canvas.firstElementChild).getBoundingClientRect();
    const box = canvas.getBoundingClientRect();
    canvas.scrollLeft += subject.left + subject.width / 2 - box.left - box.width / 2;
  }
});
