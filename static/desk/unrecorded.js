// Keeps every bust in localStorage until the server confirms it. A bust is pending while it is being
// sent. Otherwise it is unrecorded, and all the tournament's pages list it until it is sent again
// or forgotten.

import { isSecondTap } from "../shared/double_tap.js";
import { isOurs } from "../shared/notice.js";

export const TIMEOUT_MS = 8000;
const CHECK_MS = 2000;
const AT_ONCE = 20; // the server's limit
const panel = document.getElementById("unrecorded");
const notice = document.getElementById("notice");
const resend = panel.querySelector("[data-resend]");
const storageKey = `desk-busts-${panel.dataset.tournament}`; // outlives a change of links
const pending = new Set();

const taps = () => JSON.parse(localStorage.getItem(storageKey) ?? "[]");
const unrecorded = () => taps().filter(({ entry }) => !pending.has(entry));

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
  if (list.find((tap) => !pending.has(tap.entry)).entry === entry) pending.add(entry);
  keep(list);
  return pending.has(entry);
}

export const isPending = (entry) => pending.has(entry);

export function arrived(entry) {
  pending.delete(entry);
  drop([entry]);
}

// Marks every pending bust as unrecorded: those behind a failed one must not overtake it.
export function failPending() {
  pending.clear();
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
  const shown = unrecorded();
  if (drawn === JSON.stringify(shown)) return; // or the focus would be lost, and the alert repeated
  drawn = JSON.stringify(shown);
  panel.querySelector("ol").replaceChildren(...shown.map(row));
  panel.hidden = !shown.length;
  explain();
}

function explain(why) {
  for (const line of panel.querySelectorAll("[data-why]")) line.hidden = line.dataset.why !== why;
}

// Drops the entries that the server has as out, after sending them if `bust` is true.
// Returns the reason if that fails.
async function settle(all, bust) {
  const entries = all.slice(0, AT_ONCE);
  const url = `${panel.dataset.url}?entries=${entries.join("+")}`;
  const body = new URLSearchParams({ csrf_token: panel.dataset.token });
  const post = bust && { method: "POST", body, keepalive: true };
  try {
    const response = await fetch(url, { ...post, signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (!isOurs(response) || response.status >= 500) return "unreachable";
    if (!response.ok) return "refused";
    const { seated, winner } = await response.json();
    drop(entries.filter((entry) => !seated.includes(entry)));
    if (entries.includes(winner)) return "winner";
  } catch {
    return "unreachable";
  }
  // Busts that were tapped during this request have waited behind it.
  const rest = [...new Set([...all.slice(AT_ONCE), ...(bust ? unrecordedEntries() : [])])];
  if (rest.length) return settle(rest, bust);
}

const unrecordedEntries = () => unrecorded().map(({ entry }) => entry);

// Polls for listed busts that are recorded after all: the answer was lost, or another device sent it.
async function check() {
  if (!panel.hidden && !document.hidden && !(await settle(unrecordedEntries(), false))) {
    panel.querySelector("[data-why=unreachable]").hidden = true;
    notice.querySelector("[data-offline]")?.remove();
  }
  setTimeout(check, CHECK_MS);
}

// Shows the new state. A page with fields is not reloaded, since that would lose what was typed.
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
  const why = await settle(unrecordedEntries(), true);
  resend.ariaDisabled = null;
  explain(why);
  notice.replaceChildren();
  if (!why) refresh();
});

// Leaving the page drops htmx's queue, so send the pending busts in one keepalive request.
addEventListener("pagehide", () => {
  if (pending.size) settle([...pending], true);
  failPending();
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
