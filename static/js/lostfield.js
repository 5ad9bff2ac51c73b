// A link outlives the field that it leads to. The server never sees a fragment, so the page says so.
document.addEventListener("DOMContentLoaded", () => {
  const latest = document.querySelector("[data-to=latest] a");
  // Unlike decodeURIComponent, this reads any fragment.
  const id = new URLSearchParams(`id=${location.hash.slice(1)}`).get("id");
  const name = id.match(/^(?:field|header)-(.+)/)?.[1];
  if (!latest || !name || document.getElementById(id)) return;
  // A very large table has no anchors below a field that has the same fields as another.
  for (let outer = id; outer.includes("."); ) {
    outer = outer.slice(0, outer.lastIndexOf("."));
    if (document.getElementById(outer)?.closest("tr").querySelector(".same")) return location.replace(`#${outer}`);
  }
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const sentence = element("div");
  sentence.append(
    "The link is to a field ",
    element("code", { textContent: name }),
    ", which this version does not have. ",
    element("a", { href: `${latest.pathname.replace(/\/$/, "")}/history`, textContent: "See the history" }),
  );
  const notice = element("div", { className: "notice warning", role: "status" });
  notice.append(sentence);
  document.querySelector(".title-row").after(notice);
});
