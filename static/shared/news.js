// Follows one of the server's event streams, and tells the page whenever the state has changed.
//
// Over HTTP/1.1 a browser has six connections to a site for all its tabs, and a stream keeps one.
// So only the tabs that were used last hold a stream. The others poll, as does a tab whose stream
// is refused or held back by a proxy. A slow poll also runs beside a stream, in case it has died.

import { isOurs, showConnection } from "./notice.js";

const MOST_STREAMS = 3;
const POLL_MS = { visible: 1000, hidden: 10000, streaming: 30000 };
const RETRY_MS = 2000;
const REFUSED_MS = 15000; // before a stream is asked for again
const TIMEOUT_MS = 10000;

const gotThrough = (ctx) => ctx.text !== undefined && isOurs(ctx.response) && ctx.response.status < 500;

// Calls `refresh(state)` with the first state and after each change, but never twice at once, and
// in a hidden tab only when it is shown again. If `refresh` throws or returns false, it is called
// again shortly. The state is null once the server says that the subject is gone.
export function listen(url, refresh, { whileHidden, onConnection = showConnection } = {}) {
  const id = Math.random();
  const tabs = new BroadcastChannel("streams");
  const usedLater = new Set(); // the ids of listeners that have claimed a stream since this one
  let source, isStreaming, isDown, refusedAt, pollTimer, retryTimer, latest, isDue, isBusy;

  async function deliver() {
    if (!isDue || isBusy || document.hidden) return;
    clearTimeout(retryTimer);
    [isDue, isBusy] = [false, true];
    let isDone = false;
    try {
      isDone = (await refresh(JSON.parse(latest))) !== false;
    } catch (error) {
      console.error(error);
    }
    isBusy = false;
    if (isDone) return deliver();
    isDue = true;
    retryTimer = setTimeout(deliver, RETRY_MS);
  }

  function receive(data) {
    if (data === latest) return;
    [latest, isDue] = [data, true];
    if (document.hidden) whileHidden?.(JSON.parse(data));
    deliver();
  }

  function close() {
    source?.close();
    [source, isStreaming] = [undefined, false];
  }

  // Opens or closes the stream, as this tab's turn allows, and sets the time of the next poll.
  function adjust() {
    if (usedLater.size >= MOST_STREAMS || latest === "null") close();
    else if (!source && !isDown && !(Date.now() - refusedAt < REFUSED_MS)) open();
    clearTimeout(pollTimer);
    if (latest === "null") return;
    const pace = isStreaming ? "streaming" : document.hidden ? "hidden" : "visible";
    pollTimer = setTimeout(poll, POLL_MS[pace]);
  }

  function open() {
    const openedAt = Date.now();
    source = new EventSource(url);
    source.onmessage = ({ data }) => {
      isStreaming = true;
      onConnection(true);
      receive(data);
      adjust();
    };
    source.onerror = () => {
      // A server that cannot keep streams open ends each after its first event.
      if (!isStreaming || Date.now() - openedAt < POLL_MS.visible) refusedAt = Date.now();
      close();
      poll();
    };
  }

  async function poll() {
    clearTimeout(pollTimer);
    const before = latest;
    try {
      const once = new URL(url, location);
      once.searchParams.set("once", "");
      const response = await fetch(once, { signal: AbortSignal.timeout(TIMEOUT_MS) });
      if (!isOurs(response)) throw new Error("Something else answered for the server.");
      const data = response.status === 404 ? "null" : (await response.text()).match(/^data: (.*)/m)[1];
      isDown = false;
      onConnection(true);
      if (latest === before) {
        if (isStreaming && data !== latest) close(); // The stream has missed this.
        receive(data);
      }
    } catch {
      close();
      if (!isDown) onConnection(false);
      // This is an outage, not a refusal. The stream is tried again as soon as a poll gets through.
      [isDown, refusedAt] = [true, undefined];
    }
    adjust();
  }

  function claim() {
    usedLater.clear();
    tabs.postMessage({ id, claims: true });
    adjust();
  }

  // A phone that slept, or changed its network, may hold a stream that is dead.
  function resume() {
    if (document.hidden) return;
    isDown = false;
    close();
    claim();
    deliver();
  }

  tabs.onmessage = ({ data }) => {
    if (data.claims) usedLater.add(data.id);
    else usedLater.delete(data.id);
    if (Boolean(source) !== usedLater.size < MOST_STREAMS) adjust();
  };
  document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    if (isStreaming && !gotThrough(ctx)) poll();
  });
  addEventListener("offline", poll);
  addEventListener("focus", claim);
  addEventListener("online", resume);
  document.addEventListener("visibilitychange", resume);
  addEventListener("pageshow", (event) => event.persisted && resume());
  addEventListener("pagehide", () => {
    close();
    tabs.postMessage({ id, claims: false });
  });
  claim();
}

// Morphs the element into the fragment at `url`, and returns whether the server gave one.
export async function redraw(selector, url) {
  const element = document.querySelector(selector);
  let isDrawn = false;
  const note = ({ detail: { ctx } }) => {
    if (ctx.sourceElement === element) isDrawn = gotThrough(ctx);
  };
  element.addEventListener("htmx:finally:request", note);
  await htmx.ajax("GET", url, { source: element, target: element, swap: "outerMorph" });
  element.removeEventListener("htmx:finally:request", note);
  return isDrawn;
}
