// Fetches the other player's flips one at a time. The table says where to ask, and how soon.

import { isOurs } from "../../shared/notice.js";

const form = document.getElementById("play");
const table = () => document.getElementById("table");
const title = document.title;
const HIDDEN_MS = 10000;
let timer;

function schedule() {
  clearTimeout(timer);
  const { poll, pause } = table().dataset;
  // A hidden tab must not run through flips that nobody sees; it only waits for a friend to join.
  const waiting = document.getElementById("invitation");
  if (poll && (!document.hidden || waiting)) {
    timer = setTimeout(ask, document.hidden ? HIDDEN_MS : Number(pause));
  } else if (poll && !document.getElementById("result")) {
    timer = setTimeout(glance, HIDDEN_MS);
  }
  document.title = document.hidden && !table().hasAttribute("data-locked") ? `● ${title}` : title;
}

// A hidden tab still says in its title that the friend has moved, since a claim may follow.
async function glance() {
  const asked = { headers: { "HX-Request": "true" } };
  const answer = await fetch(table().dataset.poll, asked).catch(() => null);
  if (!document.hidden) return;
  if (answer && isOurs(answer) && answer.status !== 204) document.title = `● ${title}`;
  else schedule();
}

function ask() {
  const { poll } = table().dataset;
  // The answer to a move starts the clock again.
  if (!poll || form.querySelector("[data-pending]")) return;
  htmx.ajax("GET", poll, { source: "#board", target: "#table", swap: "outerMorph" });
}

form.addEventListener("htmx:config:request", ({ detail: { ctx } }) => (ctx.request.timeout ??= 10000));
form.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  // A game that was called off must not go on showing its table.
  if (ctx.response?.status === 404 && isOurs(ctx.response)) location.replace(form.dataset.url);
  else schedule();
});
document.addEventListener("visibilitychange", schedule);
schedule();
