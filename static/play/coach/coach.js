// Keeps the Odds coach in step with the board. The server works out all that it shows.

const panel = document.getElementById("odds");
const body = document.getElementById("odds-body");
const names = document.getElementById("odds-names");
const table = () => document.getElementById("table");
const isOpen = () => panel.matches(":popover-open");
const REMEMBERED = "odds-open";
let version = table().dataset.version;

function refresh() {
  if (table().classList.contains("is-over")) panel.hidePopover();
  else if (isOpen() && body.querySelector(".odds-advice")) htmx.trigger(body, "refresh");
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
  if (version === table().dataset.version) return;
  version = table().dataset.version;
  refresh();
}).observe(document.getElementById("play"), { subtree: true, attributeFilter: ["data-version"] });

// As the tallies shorten, the room made for them stays, or the cards would shift between flips.
let room = { layout: "", height: 0 };
new ResizeObserver(() => {
  const layout = `${panel.offsetWidth} ${panel.className}`;
  room = { layout, height: Math.max(panel.offsetHeight, layout === room.layout ? room.height : 0) };
  document.documentElement.style.setProperty("--odds-height", `${room.height}px`);
}).observe(panel);

panel.addEventListener("toggle", () => {
  remember(isOpen() ? panel.dataset.game : "");
  refresh();
});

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
