// Sends moves one at a time, in the order they were clicked, and recovers from a lost link.
// htmx does the queueing; this file stamps each move with the version that it follows.

import { isSecondTap } from "../../shared/double_tap.js";

const form = document.getElementById("play");
const table = () => document.getElementById("table");
const waiting = new Set(); // requests clicked for but not yet answered
const RETRY_MS = 2000;
let retry;

const isMove = (ctx) => ctx.sourceElement === form && ctx.request.method === "POST";

function forget(ctx) {
  waiting.delete(ctx);
  ctx.request.submitter?.removeAttribute("data-pending");
}

// After a lost answer the move may or may not have been made; only the server knows.
function redraw() {
  clearTimeout(retry);
  htmx.ajax("GET", form.dataset.url, { source: "#board", target: "#table", swap: "outerMorph" });
}

form.addEventListener("click", (event) => {
  const button = event.target.closest("button[name]");
  if (!button) return;
  const spent = button.matches('[data-state="taken"], [data-locked] .card');
  const idle = button.hasAttribute("aria-disabled") && waiting.size === 0;
  const repeated = [...waiting].at(-1)?.request.submitter === button;
  // Undo is the one move that is meant when it is made twice running.
  if (spent || idle || (repeated && button.id !== "undo")) event.preventDefault();
});

// The first tap can put anything under the second: the result, a sheet, the next turn.
document.addEventListener("click", (event) => {
  if (isSecondTap(event) && event.target.closest("a, button:not(#undo)")) event.preventDefault();
});

form.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (!isMove(ctx)) return;
  waiting.add(ctx);
  ctx.request.submitter?.setAttribute("data-pending", "");
});

form.addEventListener("htmx:before:request", (event) => {
  const { ctx } = event.detail;
  if (!isMove(ctx)) return;
  if (waiting.has(ctx)) ctx.request.body.set("version", table().dataset.version);
  else event.preventDefault();
});

form.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (isMove(ctx) && !waiting.has(ctx)) return;
  const lost = ctx.text === undefined || ctx.response.status >= 500;
  const stale = ctx.response?.headers.has("Inkmatch-Stale");
  const turnEnded = waiting.has(ctx) && table().matches('[data-locked], [data-event="rows"]');
  forget(ctx);
  // Later clicks were meant for a board that did not come about.
  if (lost || stale || turnEnded) waiting.forEach(forget);
  clearTimeout(retry);
  // A table for two catches up by itself, one flip at a time.
  if (lost && !table().dataset.next) retry = setTimeout(redraw, RETRY_MS);
});

// A slow redraw must not undo a move that overtook it.
form.addEventListener("htmx:after:request", (event) => {
  const version = event.detail.ctx.text.match(/data-version="(\d+)"/)?.[1];
  if (!isMove(event.detail.ctx) && Number(version) < Number(table().dataset.version)) {
    event.preventDefault();
  }
});

addEventListener("pageshow", (event) => event.persisted && redraw());
