// The big screen: turns the pages of a list that does not fit, and fills the display.

const PAGE_MS = 8000;
const byId = (id) => document.getElementById(id);
let page = 0;

// A row's size in ems, and the range of its type as a share of the screen's own.
const ROW = { width: 15, height: 2.1 };
const TYPE = { least: 0.9, most: 1.7 };

// The columns and rows that give the largest type; past the smallest type, the list gets pages.
function fit(list) {
  const base = parseFloat(getComputedStyle(list.parentElement).fontSize);
  const { clientWidth: width, clientHeight: height, childElementCount: count } = list;
  const widest = Math.max(1, Math.floor(width / ROW.width / (base * TYPE.least)));
  let best = { type: 0 };
  for (let columns = 1; columns <= widest; columns += 1) {
    const byHeight = height / Math.ceil(count / columns) / ROW.height;
    const type = Math.min(byHeight, width / columns / ROW.width, base * TYPE.most);
    if (type > best.type) best = { columns, type };
  }
  if (best.type < base * TYPE.least) best = { columns: widest, type: base * TYPE.least };
  const most = Math.floor(height / ROW.height / best.type + 0.001);
  const fewest = Math.ceil(height / (ROW.height * 1.4) / best.type); // else rows grow too tall
  const rows = Math.max(1, Math.min(most, Math.max(fewest, Math.ceil(count / best.columns))));
  // Not on the list itself: htmx would copy its style attribute, which the page's policy forbids.
  const { style } = byId("main");
  style.setProperty("--columns", best.columns);
  style.setProperty("--rows", rows);
  style.setProperty("--type", `${best.type}px`);
}

function show() {
  const list = byId("seat-list");
  if (list && getComputedStyle(list).display === "grid") fit(list);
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
document.addEventListener("htmx:after:settle", show);
addEventListener("resize", show);
document.fonts.ready.then(() => {
  show();
  if (new URLSearchParams(location.search).has("print")) print();
});
