// Sends the taps on the page of tables: Out, Undo and Redo. A tap shows at once, and is sent once.

import { isSecondTap } from "../shared/double_tap.js";
import { isOurs } from "../shared/notice.js";
import { TIMEOUT_MS, arrived, enqueue, isPending, failPending } from "./unrecorded.js";

const floor = document.getElementById("floor");
let focusedRow; // the row that had the focus, since a bust removes its button

// Reads the entry from the request: a button may belong to another player by the time it is sent.
const bustIn = ({ request }) => Number(request.body?.get("bust"));
const isStepBehindBust = (button) => button.closest(".steps") && floor.querySelector(".bust[data-pending]");

floor.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  // Undo must wait for pending busts, or it would be refused or take back the step before them.
  const waiting = button.name === "bust" ? isPending(Number(button.value)) : isStepBehindBust(button);
  if (waiting || isSecondTap(event) || button.hasAttribute("data-pending")) event.preventDefault();
});

// Searches get the timeout too: they share the taps' queue, so one that hung would block it.
document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  ctx.request.timeout = TIMEOUT_MS;
});

floor.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  const button = ctx.request.submitter;
  if (bustIn(ctx) && !enqueue(bustIn(ctx), button.dataset.player)) event.preventDefault();
  else button?.setAttribute("data-pending", "");
});

floor.addEventListener("htmx:before:request", (event) => {
  const entry = bustIn(event.detail.ctx);
  if (entry && !isPending(entry)) event.preventDefault();
});

floor.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  ctx.request.submitter?.removeAttribute("data-pending");
  if (!isPending(bustIn(ctx))) return;
  // 409 is a player who is out already.
  const isOut = ctx.response && isOurs(ctx.response) && [200, 409].includes(ctx.response.status);
  if (isOut) arrived(bustIn(ctx));
  else failPending();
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

// Select the last search, so that typing replaces it.
document.getElementById("q").addEventListener("focus", (event) => event.target.select());
