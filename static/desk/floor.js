// Taps on the tables: shown at once while they travel, never sent twice, and never lost.

import { isSecondTap } from "../shared/double_tap.js";
import { isOurs } from "../shared/notice.js";
import { PATIENCE_MS, arrived, enqueue, isTravelling, strandAll } from "./unrecorded.js";

const floor = document.getElementById("floor");
let focusedRow; // where the keyboard was, since a bust takes its button away

// A row's button can be given to another player while its tap waits, so the request is asked.
const bustIn = ({ request }) => Number(request.body?.get("bust"));
const isStepBehindBust = (button) => button.closest(".steps") && floor.querySelector(".bust[data-pending]");

floor.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  // Undo names the step before a bust that is on its way: it would be refused, or undo that step.
  const waiting = button.name === "bust" ? isTravelling(Number(button.value)) : isStepBehindBust(button);
  if (waiting || isSecondTap(event) || button.hasAttribute("data-pending")) event.preventDefault();
});

// Searches too: they share the taps' queue, and one that hangs would hold them all.
document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  ctx.request.timeout = PATIENCE_MS;
});

floor.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  const button = ctx.request.submitter;
  if (bustIn(ctx) && !enqueue(bustIn(ctx), button.dataset.player)) event.preventDefault();
  else button?.setAttribute("data-pending", "");
});

floor.addEventListener("htmx:before:request", (event) => {
  const entry = bustIn(event.detail.ctx);
  if (entry && !isTravelling(entry)) event.preventDefault();
});

floor.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  ctx.request.submitter?.removeAttribute("data-pending");
  if (!isTravelling(bustIn(ctx))) return;
  // 409 is a player who is out already.
  const isOut = ctx.response && isOurs(ctx.response) && [200, 409].includes(ctx.response.status);
  if (isOut) arrived(bustIn(ctx));
  else strandAll();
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
