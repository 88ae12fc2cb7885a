// A wide grid keeps its sideways scroll when it is redrawn, and follows the cell being filled.

const scrolled = new Map();
const followed = new WeakMap(); // by frame: the heading that was last brought into view

document.addEventListener(
  "scroll",
  ({ target }) => target.matches?.("[data-keep-scroll]") && scrolled.set(target.id, target.scrollLeft),
  { capture: true },
);

new MutationObserver(() => {
  for (const frame of document.querySelectorAll("[data-keep-scroll]")) {
    const chosen = frame.querySelector("thead .is-chosen");
    if (followed.get(frame) === chosen) continue;
    followed.set(frame, chosen);
    frame.scrollLeft = scrolled.get(frame.id) ?? 0;
    if (!chosen) continue;
    const names = frame.querySelector("thead td").offsetWidth;
    const least = chosen.offsetLeft + chosen.offsetWidth + 4 - frame.clientWidth;
    frame.scrollLeft = Math.min(Math.max(frame.scrollLeft, least), chosen.offsetLeft - names - 4);
  }
}).observe(document.getElementById("main"), { childList: true, subtree: true, attributeFilter: ["class"] });
