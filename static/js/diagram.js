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

// The script is a hundred times the weight of a page, and most readers of an
// event never reach its manual. So it is asked for when a diagram comes near.
document.addEventListener("DOMContentLoaded", () => {
  const source = document.documentElement.dataset.mermaid;
  if (!source) return;
  const script = Object.assign(document.createElement("script"), { onload: draw });
  const load = () => {
    if (!script.src) document.head.append(Object.assign(script, { src: source }));
  };
  const nearby = new IntersectionObserver((seen) => seen.some((each) => each.isIntersecting) && load(), { rootMargin: "600px" });
  document.querySelectorAll("pre.mermaid").forEach((block) => nearby.observe(block));
  addEventListener("beforeprint", load);
  document.addEventListener("themechange", draw);
});
