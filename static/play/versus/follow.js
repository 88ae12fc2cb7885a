// Shows the other side's flips one at a time. The table says where the next one is, and how long
// the present one must stay in view. In a linked game, an event stream says when there are more.

import { listen } from "../../shared/news.js";
import { isOurs } from "../../shared/notice.js";

const form = document.getElementById("play");
const table = () => document.getElementById("table");
const title = document.title;
const RETRY_MS = 2000;
let news; // the last state from the stream, until the table has been fetched for it
let shown = { version: table().dataset.version, at: performance.now() };
let timer, isAsking, retryAt;

function hasNews() {
  const { version, stage, behind } = table().dataset;
  const ahead = news ? news.version - Number(version) : -1;
  return Boolean(behind) || ahead > 0 || (ahead === 0 && news.stage !== stage);
}

function schedule() {
  clearTimeout(timer);
  const { version, pause, next } = table().dataset;
  if (version !== shown.version) shown = { version, at: performance.now() };
  // A hidden tab must not run through flips that nobody sees. Its title says that they wait.
  const callsBack = hasNews() || !table().hasAttribute("data-locked");
  document.title = document.hidden && callsBack ? `● ${title}` : title;
  if (!next || document.hidden || isAsking || !(retryAt || hasNews())) return;
  const wait = (retryAt ?? shown.at + Number(pause)) - performance.now();
  timer = setTimeout(ask, wait);
}

async function ask() {
  if (form.querySelector("[data-pending]")) return; // The move's answer schedules this again.
  const askedFor = news;
  isAsking = true;
  await htmx.ajax("GET", table().dataset.next, { source: "#board", target: "#table", swap: "outerMorph" });
  isAsking = false;
  if (!retryAt && news === askedFor) news = undefined;
  schedule();
}

function take(state) {
  if (!state) return location.replace(form.dataset.url); // That page says what became of the game.
  news = state;
  schedule();
}

form.addEventListener("htmx:config:request", ({ detail: { ctx } }) => (ctx.request.timeout ??= 10000));
form.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const status = ctx.text !== undefined && isOurs(ctx.response) ? ctx.response.status : 503;
  if (status === 404) return take(null);
  const failed = status >= (ctx.request.method === "GET" ? 400 : 500);
  retryAt = failed ? performance.now() + RETRY_MS : undefined;
  schedule();
});
document.addEventListener("visibilitychange", () => {
  shown.at = performance.now();
  schedule();
});
const { events } = table().dataset;
if (events) listen(events, take, { whileHidden: take });
schedule();
