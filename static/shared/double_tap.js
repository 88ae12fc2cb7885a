// Tells an accidental second press from a new one. iOS Safari never counts taps in
// `event.detail`, so a double tap is known by its time and its place.

const WITHIN_MS = 400;
const WITHIN_PX = 30;
const secondTaps = new WeakSet();
let previous;

export const isSecondTap = (click) => secondTaps.has(click);

function note(click) {
  // A key has no place, and a label passes its own click on to its field.
  if (click.detail === 0 || click.target.closest("label")) return;
  const soon = previous && click.timeStamp - previous.timeStamp < WITHIN_MS;
  if (soon && Math.hypot(click.clientX - previous.clientX, click.clientY - previous.clientY) < WITHIN_PX) {
    secondTaps.add(click);
  }
  previous = click;
}

// Enter repeats while it is held, and would press whatever the first press gives the focus to.
function pressOnce(event) {
  if (event.repeat && event.key === "Enter" && event.target.closest("a, button")) event.preventDefault();
}

addEventListener("click", note, { capture: true });
addEventListener("keydown", pressOnce, { capture: true });
