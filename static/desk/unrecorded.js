// Every bust is written down in the browser until the server confirms it. One that is not on its
// way shows by name on all of this tournament's pages, until it is recorded or forgotten.

import { isSecondTap } from "../shared/double_tap.js";
import { isOurs } from "../shared/notice.js";

export const PATIENCE_MS = 8000;
const CHECK_MS = 2000;
const AT_ONCE = 20; // the server's limit
const panel = document.getElementById("unrecorded");
const notice = document.getElementById("notice");
const resend = panel.querySelector("[data-resend]");
const storageKey = `desk-busts-${panel.dataset.tournament}`; // outlives a change of links
const travelling = new Set();

const taps = () => JSON.parse(localStorage.getItem(storageKey) ?? "[]");
const stranded = () => taps().filter(({ entry }) => !travelling.has(entry));

function keep(list) {
  if (list.length) localStorage.setItem(storageKey, JSON.stringify(list));
  else localStorage.removeItem(storageKey);
  draw();
}

const drop = (entries) => keep(taps().filter(({ entry }) => !entries.includes(entry)));

// Adds a bust to the list, where one that is already listed keeps its place. The order of busts
// decides the places, so this returns whether it may be sent: only if no unrecorded one is ahead.
export function enqueue(entry, player) {
  const list = taps();
  if (!list.some((tap) => tap.entry === entry)) list.push({ entry, player });
  if (list.find((tap) => !travelling.has(tap.entry)).entry === entry) travelling.add(entry);
  keep(list);
  return travelling.has(entry);
}

export const isTravelling = (entry) => travelling.has(entry);

export function arrived(entry) {
  travelling.delete(entry);
  drop([entry]);
}

// The order of busts decides the places, so those behind a failed one wait with it.
export function strandAll() {
  travelling.clear();
  draw();
}

function row({ entry, player }) {
  const item = panel.querySelector("template").content.firstElementChild.cloneNode(true);
  item.dataset.entry = entry;
  item.firstElementChild.textContent = player;
  item.querySelector(".visually-hidden").textContent = `: ${player}`;
  return item;
}

let drawn;

function draw() {
  const shown = stranded();
  if (drawn === JSON.stringify(shown)) return; // or the focus would be lost, and the alert repeated
  drawn = JSON.stringify(shown);
  panel.querySelector("ol").replaceChildren(...shown.map(row));
  panel.hidden = !shown.length;
  explain();
}

function explain(why) {
  for (const line of panel.querySelectorAll("[data-why]")) line.hidden = line.dataset.why !== why;
}

// Asks which of these are recorded, or with `bust` records them first. Gives why any are not.
async function settle(all, bust) {
  const entries = all.slice(0, AT_ONCE);
  const url = `${panel.dataset.url}?entries=${entries.join("+")}`;
  const body = new URLSearchParams({ csrf_token: panel.dataset.token });
  const post = bust && { method: "POST", body, keepalive: true };
  try {
    const response = await fetch(url, { ...post, signal: AbortSignal.timeout(PATIENCE_MS) });
    if (!isOurs(response) || response.status >= 500) return "unreachable";
    if (!response.ok) return "refused";
    const { seated, winner } = await response.json();
    drop(entries.filter((entry) => !seated.includes(entry)));
    if (entries.includes(winner)) return "winner";
  } catch {
    return "unreachable";
  }
  // Busts that were tapped during this request have waited behind it.
  const rest = [...new Set([...all.slice(AT_ONCE), ...(bust ? strandedEntries() : [])])];
  if (rest.length) return settle(rest, bust);
}

const strandedEntries = () => stranded().map(({ entry }) => entry);

// It may be only the answer that was lost, or another director may have made the same bust.
async function check() {
  if (!panel.hidden && !document.hidden && !(await settle(strandedEntries(), false))) {
    panel.querySelector("[data-why=unreachable]").hidden = true;
    notice.querySelector("[data-offline]")?.remove();
  }
  setTimeout(check, CHECK_MS);
}

// A page with fields is left alone, since something may be typed in them.
function refresh() {
  document.getElementById("search")?.dispatchEvent(new Event("refresh"));
  const hasFields = document.querySelector("main :is(input:not([type=hidden]), select)");
  if (!hasFields) location.replace(location.pathname + location.search);
}

panel.addEventListener("click", async (event) => {
  const button = event.target.closest("button");
  if (!button || isSecondTap(event) || resend.ariaDisabled) return;
  if (button !== resend) return drop([Number(button.closest("li").dataset.entry)]);
  resend.ariaDisabled = "true";
  explain();
  const why = await settle(strandedEntries(), true);
  resend.ariaDisabled = null;
  explain(why);
  notice.replaceChildren();
  if (!why) refresh();
});

// The page's queue ends with the page, so what waits in it leaves in one request that outlives it.
addEventListener("pagehide", () => {
  if (travelling.size) settle([...travelling], true);
  strandAll();
});

addEventListener("storage", draw);
addEventListener("pageshow", draw);
draw();
check();

// The alerts lie over the page. It grows by their height, so that what they cover can be scrolled
// to, and then scrolls by as much as they change, so that no row shifts under a thumb.
const alerts = panel.parentElement;
let room;

function makeRoom() {
  room = alerts.offsetHeight;
  document.documentElement.style.setProperty("--alerts", `${room}px`);
}

makeRoom();
new ResizeObserver(() => {
  if (alerts.offsetHeight === room) return;
  const top = scrollY + alerts.offsetHeight - room;
  makeRoom();
  scrollTo({ top });
}).observe(alerts);
