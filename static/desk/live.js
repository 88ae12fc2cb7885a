// Keeps a page in step with other devices, by redrawing it whenever the tournament is ahead of it.

import { listen } from "../shared/news.js";

const RETRY_MS = 2000;
const search = document.getElementById("search");
const offline = document.getElementById("offline");
let newest = 0;
let drawnAt = Date.now();

function redrawIfOld() {
  const { version, freshFor } = document.getElementById("live").dataset;
  const aged = Date.now() - drawnAt > freshFor * 1000; // Highlights expire without a new version.
  if (document.hidden || document.querySelector(".htmx-request")) return;
  if (newest > Number(version) || aged) search.dispatchEvent(new Event("refresh"));
}

function take(state) {
  if (!state) return location.assign(search.action); // That page says why the link is dead.
  // The version falls only when a backup is restored.
  if (state.version < newest) search.dispatchEvent(new Event("refresh"));
  newest = state.version;
  redrawIfOld();
}

listen(search.dataset.events, take, { onConnection: (isUp) => (offline.hidden = isUp) });
setInterval(redrawIfOld, RETRY_MS);
document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.response.status !== 200) return;
  drawnAt = Date.now();
  setTimeout(redrawIfOld); // News may have come while this answer was on its way.
});
