// Draws mermaid diagrams in the page's colours. One that cannot be drawn keeps its source.
const sources = new Map();
let drawings = 0;

const colour = (name) => {
  const probe = document.body.appendChild(document.createElement("span"));
  probe.style.color = `var(--${name})`;
  const value = getComputedStyle(probe).color;
  probe.remove();
  return value;
};

const themeVariables = () => ({
  darkMode: document.documentElement.dataset.theme === "dark",
  fontFamily: getComputedStyle(document.body).fontFamily,
  fontSize: "14px",
  background: colour("page"),
  primaryColor: colour("accent-tint"),
  primaryBorderColor: colour("accent"),
  primaryTextColor: colour("strong"),
  secondaryColor: colour("fill"),
  tertiaryColor: colour("tint"),
  textColor: colour("text"),
  lineColor: colour("muted"),
  actorLineColor: colour("edge"),
  clusterBorder: colour("edge"),
  edgeLabelBackground: colour("page"),
  noteBkgColor: colour("fill"),
  noteBorderColor: colour("edge"),
  noteTextColor: colour("text"),
  useGradient: false,
  dropShadow: "none",
});

const draw = async () => {
  if (!window.mermaid?.render) return;
  mermaid.initialize({
    startOnLoad: false,
    securityLevel: "strict",
    suppressErrorRendering: true,
    theme: "base",
    look: "classic",
    themeVariables: themeVariables(),
    sequence: { mirrorActors: false, height: 40 },
  });
  for (const block of document.querySelectorAll("pre.mermaid")) {
    if (!sources.has(block)) sources.set(block, block.textContent);
    try {
      block.innerHTML = (await mermaid.render(`diagram-${++drawings}`, sources.get(block))).svg;
      block.classList.add("drawn");
    } catch (error) {
      block.dataset.problem = `This diagram cannot be drawn. ${error.message}`;
    }
  }
};

// The script is large, so it is asked for only once the page can be read.
document.addEventListener("DOMContentLoaded", () => {
  const source = document.documentElement.dataset.mermaid;
  if (!source) return;
  const script = Object.assign(document.createElement("script"), { src: source, onload: draw });
  document.head.append(script);
  document.addEventListener("themechange", draw);
});
