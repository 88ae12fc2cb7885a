// Taps on the tables: shown at once while they travel, and never sent twice.

import { isSecondTap } from "../shared/double_tap.js";

const floor = document.getElementById("floor");
let focusedRow; // where the keyboard was, since a bust takes its button away

floor.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const doubleTap = button?.name === "bust" && isSecondTap(event);
  if (doubleTap || button?.hasAttribute("data-pending")) event.preventDefault();
});

floor.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  ctx.request.submitter?.setAttribute("data-pending", "");
});

floor.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  ctx.request.submitter?.removeAttribute("data-pending");
});

let listOpen = false;

document.addEventListener("htmx:before:swap", () => {
  focusedRow = document.activeElement.closest(".seat-row")?.id;
  listOpen = floor.querySelector("details")?.open;
});

document.addEventListener("htmx:after:swap", () => {
  if (listOpen) floor.querySelector("details")?.setAttribute("open", "");
  const row = focusedRow && document.getElementById(focusedRow);
  if (row && !floor.contains(document.activeElement)) {
    row.tabIndex = -1;
    row.focus({ preventScroll: true });
  }
});

// The next name can be typed straight over the last.
document.getElementById("q").addEventListener("focus", (event) => event.target.select());
