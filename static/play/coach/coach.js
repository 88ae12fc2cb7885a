// Keeps the Odds coach in step with the board. The server works out all that it shows.

const panel = document.getElementById("odds");
const body = document.getElementById("odds-body");
const names = document.getElementById("odds-names");
const table = () => document.getElementById("table");
const isOpen = () => panel.matches(":popover-open");
const hasNoHiddenCards = () => table().matches(".is-over, .is-swapping");
const REMEMBERED = "odds-open";
const RETRY_MS = 2000;
let version = table().dataset.version;
let retry;

function refresh() {
  clearTimeout(retry);
  if (hasNoHiddenCards()) panel.hidePopover();
  else if (isOpen() && body.querySelector(".odds-advice")) htmx.trigger(body, "refresh");
}

// Advice shows only beside the position that it is about.
function show() {
  const about = body.querySelector(".odds-advice")?.dataset.about;
  const stale = about !== undefined && about !== table().dataset.version;
  panel.toggleAttribute("data-stale", stale);
  if (!stale) panel.removeAttribute("data-failed");
  const safe = stale || !isOpen() ? [] : [...body.querySelectorAll(".odds-safe")];
  const ids = safe.map((chip) => `card-${chip.dataset.position}`);
  for (const card of table().querySelectorAll(".card")) {
    card.toggleAttribute("data-safe", ids.includes(card.id));
  }
}

function remember(game) {
  try {
    if (game !== undefined) sessionStorage.setItem(REMEMBERED, game);
    return sessionStorage.getItem(REMEMBERED);
  } catch {
    return null; // storage is switched off
  }
}

new MutationObserver(() => {
  show();
  if (version === table().dataset.version) return;
  version = table().dataset.version;
  refresh();
}).observe(document.getElementById("play"), { subtree: true, attributeFilter: ["data-version", "data-safe"] });

let latest; // an earlier request that this one replaced has not failed
body.addEventListener("htmx:config:request", ({ detail: { ctx } }) => (latest = ctx));
body.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx !== latest) return;
  const failed = ctx.text === undefined || ctx.response.status >= 400;
  panel.toggleAttribute("data-failed", failed);
  show();
  if (failed) retry = setTimeout(refresh, RETRY_MS);
});

// As the tallies shorten, the room made for them stays, or the cards would shift between flips.
let room = { layout: "", height: 0 };
new ResizeObserver(() => {
  const layout = `${panel.offsetWidth} ${panel.className}`;
  room = { layout, height: Math.max(panel.offsetHeight, layout === room.layout ? room.height : 0) };
  document.documentElement.style.setProperty("--odds-height", `${room.height}px`);
  if (!isOpen()) return;
  // Where the whole table does not fit above the coach, its top gives way and the tools stay free.
  for (const part of [table(), document.getElementById("tools")]) part.scrollIntoView({ block: "nearest" });
}).observe(panel);

panel.addEventListener("toggle", () => {
  remember(isOpen() ? panel.dataset.game : "");
  // Opening the coach scrolled the header away, so bring it back. A finished game scrolls by itself.
  if (!isOpen() && !table().matches(".is-over")) scrollTo(0, 0);
  show();
  refresh();
});

// A card may have been flipped while the coach was being switched on.
new MutationObserver(() => {
  show();
  if (panel.hasAttribute("data-stale")) refresh();
}).observe(body, { childList: true });

// The button that had focus is gone once the odds show.
panel.addEventListener("submit", () => document.getElementById("odds-close").focus());

panel.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  panel.hidePopover();
  document.getElementById("odds-toggle").focus();
});

names.hidden = false;
names.addEventListener("click", () => {
  names.setAttribute("aria-expanded", panel.classList.toggle("is-named"));
});

if (remember() === panel.dataset.game) panel.showPopover();
