// Arrows for the server's moves. Only the browser knows where the seats ended up on screen.

const SVG = "http://www.w3.org/2000/svg";
const form = document.getElementById("room-form");
const floor = document.getElementById("floor");
const layer = document.getElementById("arrows");

function element(name, attributes) {
  const node = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  return node;
}

function circleOf(seat) {
  const box = seat.getBoundingClientRect();
  const origin = floor.getBoundingClientRect();
  const radius = box.width / 2;
  return { x: box.x - origin.x + radius, y: box.y - origin.y + radius, radius };
}

function toward(from, to, distance) {
  const share = distance / Math.hypot(to.x - from.x, to.y - from.y);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

function arrow(number, from, to) {
  // Bow toward the middle of the floor, so that no arrow leaves it.
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const middle = { x: from.x + dx / 2, y: from.y + dy / 2 };
  const inward = (floor.clientWidth / 2 - middle.x) * -dy + (floor.clientHeight / 2 - middle.y) * dx;
  const bow = (inward < 0 ? -1 : 1) * Math.min(0.2, 70 / Math.hypot(dx, dy));
  const bend = { x: middle.x - dy * bow, y: middle.y + dx * bow };
  const start = toward(from, bend, from.radius);
  const end = toward(to, bend, to.radius + 13);
  const d = `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${end.x} ${end.y}`;
  const degrees = (Math.atan2(to.y - bend.y, to.x - bend.x) * 180) / Math.PI;
  const group = element("g", { "data-arrow": number });
  group.append(
    element("path", { class: "arrow-edge", d }),
    element("path", { class: "arrow-line", d }),
    element("path", {
      class: "arrow-head",
      d: "M-4-9 12 0-4 9Z",
      transform: `translate(${end.x} ${end.y}) rotate(${degrees})`,
    }),
  );
  return group;
}

function draw() {
  const arrows = [...floor.querySelectorAll("[data-leaving]")].map((seat) => {
    const number = seat.dataset.leaving;
    const target = floor.querySelector(`[data-arriving="${number}"]`);
    return arrow(number, circleOf(seat), circleOf(target));
  });
  layer.replaceChildren(...arrows);
}

// Pointing at a mover, or at the seat it goes to, picks its arrow out of the crowd.
function highlight({ target }) {
  const { leaving, arriving } = target.closest(".chair")?.querySelector(".sitter").dataset ?? {};
  const number = leaving ?? arriving ?? target.closest("[data-move]")?.dataset.move;
  for (const group of layer.children) {
    group.classList.toggle("faint", Boolean(number) && group.dataset.arrow !== number);
  }
}

new ResizeObserver(draw).observe(floor);
document.addEventListener("htmx:after:swap", draw);
form.addEventListener("pointerover", highlight);
form.addEventListener("focusin", highlight);
