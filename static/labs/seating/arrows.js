// Draws an arrow from each [data-leaving] to its [data-arriving], inside every [data-arrows] box.
// The server chooses the moves, but only the browser knows where the seats ended up on screen.

const SVG = "http://www.w3.org/2000/svg";
const BOWS = [30, 55, 80, 110, 140, 175, 215, 260, 320].flatMap((pixels) => [pixels, -pixels]);
const LABEL_MARGIN = 7;
const floors = [...document.querySelectorAll("[data-arrows]")];

function element(name, attributes) {
  const node = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  return node;
}

// Return an element's centre and half its size, measured from the floor's corner.
function boxOf(node, floor) {
  const box = node.getBoundingClientRect();
  const origin = floor.getBoundingClientRect();
  const [across, down] = [box.width / 2, box.height / 2];
  return { x: box.x - origin.x + across, y: box.y - origin.y + down, across, down };
}

function toward(from, to, distance) {
  const share = distance / Math.hypot(to.x - from.x, to.y - from.y);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

// Return the four points of a Bézier curve between two seats, whose ends bow sideways by these amounts.
function curve(from, to, bows) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  const [first, second] = bows.map((bow, index) => ({
    x: from.x + (dx * (1 + 2 * index)) / 4 - (dy * bow) / length,
    y: from.y + (dy * (1 + 2 * index)) / 4 + (dx * bow) / length,
  }));
  return [toward(from, first, from.across), first, second, toward(to, second, to.across + 13)];
}

// Count the points along a curve that lie on a label or off the floor.
function collisions(points, labels, floor) {
  const [width, height] = [floor.clientWidth, floor.clientHeight];
  let count = 0;
  for (let t = 0; t <= 1; t += 0.01) {
    const weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t ** 2 * (1 - t), t ** 3];
    const [x, y] = ["x", "y"].map((axis) => points.reduce((sum, point, i) => sum + weights[i] * point[axis], 0));
    const covers = (label) =>
      Math.abs(x - label.x) < label.across + LABEL_MARGIN && Math.abs(y - label.y) < label.down + LABEL_MARGIN;
    if (x < 0 || y < 0 || x > width || y > height || labels.some(covers)) count++;
  }
  return count;
}

const bendiness = ([a, b]) => Math.abs(a) + Math.abs(b) + Math.abs(a - b);
const SHAPES = BOWS.flatMap((a) => BOWS.map((b) => [a, b])).sort((a, b) => bendiness(a) - bendiness(b));

// Return the gentlest curve that misses every label, or failing that the one that hits least.
function route(from, to, labels, floor) {
  let best = { hits: Infinity };
  for (const bows of SHAPES) {
    const points = curve(from, to, bows);
    const hits = collisions(points, labels, floor);
    if (hits < best.hits) best = { hits, points };
    if (!hits) break;
  }
  return best.points;
}

function arrow(number, [start, first, second, end]) {
  const d = `M${start.x} ${start.y}C${first.x} ${first.y} ${second.x} ${second.y} ${end.x} ${end.y}`;
  const degrees = (Math.atan2(end.y - second.y, end.x - second.x) * 180) / Math.PI;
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

function draw(floor) {
  const labels = [...floor.querySelectorAll(".felt > :not(:empty)")].map((label) => boxOf(label, floor));
  const arrows = [...floor.querySelectorAll("[data-leaving]")].map((seat) => {
    const number = seat.dataset.leaving;
    const target = floor.querySelector(`[data-arriving="${number}"]`);
    return arrow(number, route(boxOf(seat, floor), boxOf(target, floor), labels, floor));
  });
  floor.querySelector(".arrows").replaceChildren(...arrows);
}

// Pointing at a mover, or at the seat it goes to, picks its arrow out of the crowd.
function highlight({ target }) {
  const { leaving, arriving } = target.closest(".chair")?.querySelector(".sitter").dataset ?? {};
  const number = leaving ?? arriving;
  for (const group of document.querySelectorAll(".floor [data-arrow]")) {
    group.classList.toggle("faint", Boolean(number) && group.dataset.arrow !== number);
  }
}

const drawAll = () => floors.forEach(draw);
const resizes = new ResizeObserver(drawAll);
for (const floor of floors) resizes.observe(floor);
document.fonts.ready.then(drawAll);
document.addEventListener("htmx:after:swap", drawAll);
document.addEventListener("pointerover", highlight);
document.addEventListener("focusin", highlight);
