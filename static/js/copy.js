// A button marked data-copy copies that attribute, or else the code beside it.
const write = async (text) => {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A portal on plain HTTP has no clipboard API.
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (!copied) throw new Error("The browser refused to copy.");
};

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const announcer = document.getElementById("announcer");
  try {
    await write(button.dataset.copy || button.parentElement.querySelector("code").textContent);
    announcer.textContent = "Copied";
    button.classList.add("done");
  } catch {
    announcer.textContent = "Could not copy";
  }
  setTimeout(() => {
    announcer.textContent = "";
    button.classList.remove("done");
  }, 1500);
});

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
