// The server never sees a link's fragment and the provider's form would lose it,
// so it is added here to the link to return to, which is the last parameter.
document.addEventListener("DOMContentLoaded", () => {
  for (const link of document.querySelectorAll(".gate [data-sign-in]")) {
    link.href += encodeURIComponent(location.hash);
    if (link.dataset.signIn === "automatic") location.replace(link.href);
  }
});
