// The big screen: turns the pages of a list that does not fit, and fills the display.

const PAGE_MS = 8000;
const byId = (id) => document.getElementById(id);
let page = 0;

function show() {
  const list = byId("seat-list");
  const step = list ? list.clientWidth + (parseFloat(getComputedStyle(list).columnGap) || 0) : 0;
  const pages = list ? Math.ceil(list.scrollWidth / step) : 1;
  page %= pages;
  byId("paging").hidden = pages < 2;
  byId("page-number").textContent = `${page + 1} / ${pages}`;
  if (list) list.scrollLeft = page * step;
}

function turn() {
  page += 1;
  show();
}

byId("turn").addEventListener("click", turn);
byId("pause").addEventListener("click", ({ currentTarget: button }) => {
  button.ariaPressed = String(button.ariaPressed !== "true");
});
byId("fullscreen").addEventListener("click", async () => {
  if (document.fullscreenElement) return document.exitFullscreen();
  await document.documentElement.requestFullscreen();
  navigator.wakeLock?.request("screen").catch(() => {}); // refused on low battery; no harm
});

setInterval(() => byId("pause").ariaPressed === "true" || turn(), PAGE_MS);
document.addEventListener("htmx:after:swap", show);
addEventListener("resize", show);
document.fonts.ready.then(() => {
  show();
  if (new URLSearchParams(location.search).has("print")) print();
});
