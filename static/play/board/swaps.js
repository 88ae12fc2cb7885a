// The swap round: choose a card and then another, or drag one onto another.
// Choosing sends nothing. The second card submits the form, with the first in `#chosen`.

import { isSecondTap } from "../../shared/double_tap.js";

const form = document.getElementById("play");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const byId = (id) => document.getElementById(id);
const allCards = () => [...form.querySelectorAll(".card")];
const cardAt = (target) => target?.closest?.(".is-swapping .card") ?? null;
const DRAG_FROM_PX = 8;
let chosen = null; // the id of the chosen card
let drag = null;

// Mark the chosen card, and tag every other place with what the card would score there.
function choose(id) {
  const rows = form.querySelector(".is-swapping #rows");
  chosen = rows ? id : null;
  if (!rows) return;
  const card = chosen && byId(chosen);
  const points = card && JSON.parse(rows.dataset.points)[card.value];
  for (const place of allCards()) {
    const beside = [...place.parentElement.querySelectorAll(".card")].find((other) => other !== place);
    const worth = card && card.parentElement !== place.parentElement && points[beside.value];
    place.classList.toggle("is-chosen", place === card);
    place.setAttribute("aria-pressed", place === card);
    place.querySelector(".is-worth").textContent = worth ? `${rows.dataset.here} +${worth}` : "";
  }
  byId("chosen").value = card ? card.value : "";
  if (!byId("choosing")) return; // A refusal has taken the status line.
  byId("round-status").hidden = Boolean(card);
  byId("choosing").hidden = !card;
  const names = card?.querySelectorAll(":is(.face-sub, .face-special) .face-label") ?? [];
  const text = (label) => [...label.childNodes].filter((node) => !node.tagName).map((node) => node.data).join("");
  byId("choosing").querySelector(".chosen-names").textContent = [...names].map(text).join(" · ");
}

form.addEventListener("click", (event) => {
  const card = cardAt(event.target);
  if (!card || event.defaultPrevented) return;
  if (chosen && byId(chosen).parentElement !== card.parentElement) return;
  event.preventDefault();
  if (!isSecondTap(event)) choose(card.id === chosen ? null : card.id);
});

document.addEventListener("keydown", (event) => event.key === "Escape" && choose(null));

// By now htmx has read the form, so the next choice can begin while this move is on its way.
form.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (ctx.request.method !== "POST" || !chosen) return;
  if (cardAt(ctx.request.submitter)) byId(chosen).setAttribute("data-pending", "");
  ctx.chosenCard = byId(chosen);
  choose(null);
});
form.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => ctx.chosenCard?.removeAttribute("data-pending"), { capture: true });

// Dragging

const cardUnder = (event) => cardAt(document.elementFromPoint(event.clientX, event.clientY));

form.addEventListener("pointerdown", (event) => {
  const card = cardAt(event.target);
  if (card && event.isPrimary && event.button === 0) drag = { card, x: event.clientX, y: event.clientY };
});

addEventListener("pointermove", (event) => {
  if (!drag || !event.isPrimary) return;
  const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
  if (!drag.begun && Math.hypot(x, y) < DRAG_FROM_PX) return;
  if (!drag.begun) drag.before = chosen;
  if (chosen !== drag.card.id) choose(drag.card.id);
  drag.begun = true;
  drag.card.classList.add("is-dragged");
  drag.card.style.translate = `${x}px ${y}px`;
  const target = cardUnder(event);
  for (const card of allCards()) card.classList.toggle("is-target", card === target);
});

function drop(event) {
  const { card, begun, before } = drag ?? {};
  drag = null;
  if (!begun) return;
  const target = event.type === "pointerup" ? cardUnder(event) : null;
  card.style.translate = "";
  for (const each of allCards()) each.classList.remove("is-dragged", "is-target");
  if (target && target.parentElement !== card.parentElement) {
    target.click();
  } else if (event.type === "pointerup" && cardUnder(event) === card) {
    // A finger that slid but never left the card meant a tap.
    choose(before);
    card.click();
  }
  // The browser may still send a click for the press that began the drag.
  const swallow = (click) => click.isTrusted && click.preventDefault();
  addEventListener("click", swallow, { capture: true, once: true });
  setTimeout(() => removeEventListener("click", swallow, { capture: true }), 50);
}
addEventListener("pointerup", drop);
addEventListener("pointercancel", drop);

// Cards slide from where they were to their new places.

let placesBefore = new Map();
let wasInRows = false;

form.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  wasInRows = Boolean(byId("rows"));
  const slides = !calm.matches && ctx.text?.includes('id="rows"');
  placesBefore = new Map(slides ? allCards().map((card) => [card.id, card.getBoundingClientRect()]) : []);
});

form.addEventListener("htmx:after:swap", () => {
  choose(chosen);
  const cards = allCards().filter((card) => placesBefore.has(card.id));
  const places = cards.map((card) => card.getBoundingClientRect());
  cards.forEach((card, index) => {
    const [from, to] = [placesBefore.get(card.id), places[index]];
    const [x, y] = [from.x + from.width / 2 - to.x - to.width / 2, from.y + from.height / 2 - to.y - to.height / 2];
    if (Math.hypot(x, y) < 1) return;
    const start = { translate: `${x}px ${y}px`, scale: Math.min(from.width / to.width, from.height / to.height), zIndex: 3 };
    const timing = wasInRows ? { duration: 280 } : { duration: 550, delay: 250 + 70 * (index >> 1), fill: "backwards" };
    card.animate([start, { zIndex: 3 }], { easing: "cubic-bezier(0.3, 1.15, 0.5, 1)", ...timing });
  });
});

const chosenByServer = form.querySelector(".is-swapping .card.is-chosen");
if (chosenByServer) choose(chosenByServer.id);
