// A taken pair stays a moment to be read, and then flies to the tray.
// Without motion, or without this file, it stays until the next flip.

const form = document.getElementById("play");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const READING_MS = 1000;
const FLIGHT_MS = 450;
const trayPairs = () => form.querySelectorAll("#pairs .pair:not(.is-empty)");
const justTaken = () => form.querySelectorAll('.table .is-last[data-state="taken"]');
let inTray = trayPairs().length;
let waiting; // the pair being read

function fly(card, face, from, to) {
  const copy = document.createElement("div");
  copy.className = "flying-card";
  copy.ariaHidden = "true";
  copy.append(face);
  Object.assign(copy.style, { left: `${from.x}px`, top: `${from.y}px`, width: `${from.width}px`, height: `${from.height}px` });
  document.body.append(copy);
  const [x, y] = [to.x + Math.min(to.width / 2, 24) - from.x - from.width / 2, to.y + (to.height - from.height) / 2 - from.y];
  const landed = { translate: `${x}px ${y}px`, scale: to.height / from.height, rotate: x > 0 ? "14deg" : "-14deg", opacity: 0.4 };
  copy.animate([{}, landed], { duration: FLIGHT_MS, easing: "cubic-bezier(0.5, -0.2, 0.7, 1)" }).finished.finally(() => copy.remove());
  if (card.dataset.state === "taken") card.dataset.flown = "";
}

function takeOff() {
  if (!waiting) return;
  const { cards, faces, place, timer } = waiting;
  waiting = undefined;
  clearTimeout(timer);
  const slot = trayPairs()[place];
  if (!slot || form.querySelector(".is-rows")) return; // undone, or laid out in rows
  const to = (slot.offsetParent ? slot : document.getElementById("scoreboard")).getBoundingClientRect();
  const boxes = cards.map((card) => card.getBoundingClientRect());
  cards.forEach((card, index) => fly(card, faces[index], boxes[index], to));
  slot.animate({ scale: [1, 1.15, 1] }, { delay: FLIGHT_MS - 50, duration: 250 });
}

let flown = [];
form.addEventListener("htmx:before:swap", () => (flown = [...form.querySelectorAll("[data-flown]")]));

form.addEventListener("htmx:after:swap", () => {
  const cards = [...justTaken()];
  // The same table again, after a refusal or a poll, does not bring a pair back.
  for (const card of cards.filter((card) => flown.includes(card))) card.dataset.flown = "";
  if (waiting?.cards[0] !== cards[0]) takeOff();
  const before = inTray;
  inTray = trayPairs().length;
  if (inTray <= before || !cards.length || calm.matches) return;
  const faces = cards.map((card) => card.querySelector(".face").cloneNode(true));
  waiting = { cards, faces, place: inTray - 1, timer: setTimeout(takeOff, READING_MS) };
});
