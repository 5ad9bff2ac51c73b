// A button marked data-copy copies that attribute, or else the code beside it.
const write = async (text, html) => {
  if (navigator.clipboard && !html) return navigator.clipboard.writeText(text);
  // A portal on plain HTTP has no clipboard API, and this way takes rich text everywhere.
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    if (html) event.clipboardData.setData("text/html", html);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (!copied) throw new Error("The browser refused to copy.");
};

const copy = async (button, text, html) => {
  const announcer = document.getElementById("announcer");
  try {
    await write(text, html);
    announcer.textContent = "Copied";
    button.classList.add("done");
  } catch {
    announcer.textContent = "Could not copy";
  }
  setTimeout(() => {
    announcer.textContent = "";
    button.classList.remove("done");
  }, 1500);
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (button) copy(button, button.dataset.copy || button.parentElement.querySelector("code").textContent);
});

// Another script asks for a copy with this event, on the button that was pressed.
document.addEventListener("copyrequest", ({ target, detail }) => copy(target, detail.text, detail.html));

// Every block of code gets a button, whichever text it is in.
document.addEventListener("DOMContentLoaded", () => {
  const button = document.getElementById("copy-code").content;
  for (const pre of document.querySelectorAll("pre.code")) {
    const block = document.createElement("div");
    block.className = "code-block";
    pre.replaceWith(block);
    block.append(pre, button.cloneNode(true));
  }
});
