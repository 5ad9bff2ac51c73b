// No server sees a link's fragment, and the provider's form would lose it, so it joins the link to return to.
document.addEventListener("DOMContentLoaded", () => {
  const start = document.querySelector(".gate [data-sign-in]");
  if (start) location.replace(start.href + encodeURIComponent(location.hash));
});
