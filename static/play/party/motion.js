// The Party's animations. Each ends on what the server drew, and all yield to reduced motion.

const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const SPRING = "cubic-bezier(0.3, 1.3, 0.5, 1)";
const COUNT = { delay: 500, duration: 900 };

function slideFrom(element, { left, top }, timing) {
  const now = element.getBoundingClientRect();
  if (left === now.left && top === now.top) return;
  const translate = [`${left - now.left}px ${top - now.top}px`, "0 0"];
  element.animate({ translate }, { easing: SPRING, fill: "backwards", ...timing });
}

// Puts the items into the list in this order, each sliding to its new place.
export function reorder(list, items) {
  const before = items.map((item) => item.getBoundingClientRect());
  items.forEach((item, index) => {
    if (list.children[index] !== item) list.insertBefore(item, list.children[index]);
  });
  if (!isCalm()) items.forEach((item, index) => slideFrom(item, before[index], { duration: 400 }));
}

// Starts from the order before the round, counts the totals up, and then lets the rows overtake.
export function moveStandings(list) {
  if (isCalm()) return;
  const rows = [...list.children];
  const places = rows.map((row) => row.getBoundingClientRect());
  const earlier = rows.toSorted((a, b) => b.dataset.before - a.dataset.before || a.dataset.seat - b.dataset.seat);
  earlier.forEach((row, index) => {
    slideFrom(row, places[index], { delay: COUNT.delay + COUNT.duration, duration: 700 });
    countUp(row.querySelector(".standing-total"), Number(row.dataset.before));
  });
}

function countUp(element, from) {
  const to = Number(element.textContent);
  const start = performance.now() + COUNT.delay;
  (function step() {
    const done = Math.min(1, Math.max(0, (performance.now() - start) / COUNT.duration));
    element.textContent = Math.round(from + done * (to - from));
    if (done < 1) requestAnimationFrame(step);
  })();
}

export function throwInk() {
  if (isCalm()) return;
  const between = (least, most) => least + Math.random() * (most - least);
  for (let index = 0; index < 70; index++) {
    const drop = document.body.appendChild(document.createElement("span"));
    drop.className = `party-drop party-ink-${index % 6}`;
    const x = between(0, 100);
    const frames = {
      translate: [`${x}vw -15vh`, `${x + between(-12, 12)}vw 110vh`],
      rotate: ["0deg", `${between(-400, 400)}deg`],
      scale: Array(2).fill(between(0.4, 1.3)),
    };
    const timing = { delay: between(900, 4000), duration: between(2200, 4200), fill: "backwards" };
    drop.animate(frames, timing).onfinish = () => drop.remove();
  }
}
