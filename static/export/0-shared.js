// What the other scripts of an export have in common. They are joined in one block, in the order of their names.
const exportRoot = new URL(`${document.documentElement.dataset.base}/`, location.href);
const libraryURL = document.currentScript.dataset.library;

const element = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
};

const whenParsed = new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));

// A host may let browsers keep files for a while, and those of two exports do not fit together.
const fetchFile = async (url) => {
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${url} answers ${response.status}`);
  return response;
};

const figure = (number) => number.toLocaleString("en");
const count = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;

const showNotice = (text) => {
  const notice = element("div", { className: "notice warning", role: "status" }, element("div", {}, text));
  document.querySelector("main").prepend(notice);
};

// splitWords splits at punctuation and at changes of case, so that orderId gives order and id.
const splitWords = (text) =>
  text
    .normalize("NFC")
    .replace(/([\p{Ll}\p{Lo}]\p{N}*)(\p{Lu})/gu, "$1 $2")
    .replace(/([\p{Lu}\p{N}])(\p{Lu}\p{Ll})/gu, "$1 $2")
    .toLowerCase()
    .match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];

// withParam returns the link to the first page of what is on show, with one parameter set or, for "", dropped.
const withParam = (key, value) => {
  const query = new URLSearchParams(location.search);
  query.delete("page");
  if (value) query.set(key, value);
  else query.delete(key);
  query.sort();
  return `${location.pathname}${query.size ? `?${query}` : ""}`;
};

// pageOf returns the range of the page that the URL asks for, and the links to its neighbours.
const pageOf = (total, size) => {
  const last = Math.max(1, Math.ceil(total / size));
  const number = Math.min(Math.max(parseInt(new URLSearchParams(location.search).get("page")) || 1, 1), last);
  const [start, end] = [(number - 1) * size, Math.min(number * size, total)];
  const link = (rel, to, text) => element("a", { className: "button", rel, href: withParam("page", String(to)) }, text);
  const links = [number > 1 && link("prev", number - 1, "Previous"), number < last && link("next", number + 1, "Next")];
  const pager = element("nav", { className: "pager", ariaLabel: "Pages" }, element("span", {}, `${start + 1}–${end} of ${total}`), ...links);
  return { start, end, pager: last > 1 ? pager : "" };
};
