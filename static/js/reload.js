// Refreshes the page when the server announces other content than it shows.
const { reload, digest } = document.documentElement.dataset;
const key = "eventbook-scroll";
let stale = false;

// A hidden tab waits until it is looked at, so that one save is not rendered for every tab.
const refresh = () => {
  if (!stale || document.hidden) return;
  stale = false;
  history.replaceState({ ...history.state, [key]: scrollY }, "");
  location.reload();
};

const listen = (delay) => {
  const socket = new WebSocket(new URL(reload, location.href).href.replace(/^http/, "ws"));
  socket.onmessage = (message) => {
    delay = 500;
    stale = message.data !== digest;
    refresh();
  };
  socket.onclose = () => setTimeout(listen, delay, Math.min(delay * 2, 10000));
};

if (reload) {
  listen(500);
  document.addEventListener("visibilitychange", refresh);
  // Some browsers go back to the URL's fragment on a reload.
  const { [key]: top, ...state } = history.state ?? {};
  if (top !== undefined) {
    history.replaceState(state, "");
    addEventListener("load", () => scrollTo(0, top));
  }
}
