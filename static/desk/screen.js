// The big screen: turns the pages of a list that does not fit, and fills the display.

const PAGE_MS = 8000;
const byId = (id) => document.getElementById(id);
let page = 0;

const ROW_HEIGHT = 2.1; // ems
const TYPE = { least: 0.9, most: 1.7 }; // as shares of the screen's own type
const ruler = document.createElement("canvas").getContext("2d");

// Returns the width in ems that a row needs to fit 95% of the names.
function rowWidth(list) {
  const { fontFamily, fontSize } = getComputedStyle(list);
  ruler.font = `800 100px ${fontFamily}`;
  const names = [...list.querySelectorAll("span")];
  const ems = names.map((name) => ruler.measureText(name.textContent).width / 100);
  const usual = ems.sort((a, b) => a - b)[Math.floor((ems.length - 1) * 0.95)];
  const rest = list.firstElementChild.offsetWidth - names[0].offsetWidth;
  return Math.min(Math.max(usual, 6), 18) + rest / parseFloat(fontSize) + 1.2;
}

// Sets the columns and rows that give the largest type. A list too long for the smallest gets pages.
function fit(list) {
  const base = parseFloat(getComputedStyle(list.parentElement).fontSize);
  const { clientWidth: width, clientHeight: height, childElementCount: count } = list;
  const rowEms = rowWidth(list);
  const widest = Math.max(1, Math.floor(width / rowEms / (base * TYPE.least)));
  let best = { type: 0 };
  for (let columns = 1; columns <= widest; columns += 1) {
    const byHeight = height / Math.ceil(count / columns) / ROW_HEIGHT;
    const type = Math.min(byHeight, width / columns / rowEms, base * TYPE.most);
    if (type > best.type) best = { columns, type };
  }
  if (best.type < base * TYPE.least) best = { columns: widest, type: base * TYPE.least };
  const most = Math.floor(height / ROW_HEIGHT / best.type + 0.001);
  const fewest = Math.ceil(height / (ROW_HEIGHT * 1.4) / best.type); // else rows grow too tall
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

// The browser lets go of the lock whenever the page is hidden, and refuses it on a low battery.
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

byId("turn").addEventListener("click", turn);
byId("pause").addEventListener("click", ({ currentTarget: button }) => {
  button.ariaPressed = String(button.ariaPressed !== "true");
});
byId("fullscreen").addEventListener("click", async () => {
  if (document.fullscreenElement) return document.exitFullscreen();
  await document.documentElement.requestFullscreen();
  stayAwake();
  document.addEventListener("visibilitychange", stayAwake);
});

setInterval(() => byId("pause").ariaPressed === "true" || turn(), PAGE_MS);
document.addEventListener("htmx:after:settle", show);
addEventListener("resize", show);
document.fonts.ready.then(() => {
  show();
  if (new URLSearchParams(location.search).has("print")) print();
});
