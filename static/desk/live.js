// Keeps a page in step with other devices: asks for the version, and redraws when it differs.

import { isOurs } from "../shared/notice.js";

const POLL_MS = 2000;
const TIMEOUT_MS = 8000;
const search = document.getElementById("search");
const offline = document.getElementById("offline");
let drawnAt = Date.now();

async function check() {
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(search.dataset.versionUrl, { signal });
    if (!isOurs(response)) throw new Error("Something else answered for the server.");
    if (response.status === 404) return location.assign(search.action); // that page says why
    offline.hidden = response.ok;
    const { version, freshFor } = document.getElementById("live").dataset;
    const newer = Number(await response.text()) !== Number(version);
    const aged = Date.now() - drawnAt > freshFor * 1000; // highlights expire without a new version
    if (response.ok && (newer || aged) && !document.querySelector(".htmx-request")) {
      search.dispatchEvent(new Event("refresh"));
    }
  } catch {
    offline.hidden = false;
  }
}

async function poll() {
  if (!document.hidden) await check();
  setTimeout(poll, POLL_MS);
}

setTimeout(poll, POLL_MS);
document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.response.status === 200) drawnAt = Date.now();
});
document.addEventListener("visibilitychange", () => document.hidden || check());
addEventListener("pageshow", (event) => event.persisted && check());
