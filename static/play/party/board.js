// A player's board in a party: the clock, their place in the race, and the way back to the room.

import { listen, redraw } from "../../shared/news.js";
import { pageArrivedAt, ringBell, runClock } from "./clock.js";

const LINGER_MS = 1400; // to see the last swap, or the bell
const RETRY_MS = 1000;
const strip = document.getElementById("party-strip").dataset;
const place = document.getElementById("party-place");
let isFetching;

// The server keeps the cards face down until the count-in has ended.
async function fetchCards() {
  if (isFetching || !document.getElementById("get-ready")) return;
  isFetching = true;
  const isDrawn = await redraw("#table", document.getElementById("play").dataset.url);
  setTimeout(() => (isFetching = false), isDrawn ? 0 : RETRY_MS);
}

runClock(pageArrivedAt(), fetchCards);

// Only news sends the player back, so a phone that is offline keeps its page until it can leave.
listen(strip.events, (state) => {
  const isThisRound = state?.id === strip.room && state.round === Number(strip.round);
  const own = isThisRound && state.bars.find((bar) => bar.seat === Number(strip.seat));
  if (!own || own.finished) {
    if (!document.querySelector("#table.is-over")) ringBell();
    setTimeout(() => location.replace(strip.url), isThisRound ? LINGER_MS : 0);
    return;
  }
  place.hidden = false;
  place.querySelector("[data-rank]").textContent = own.rank;
  place.querySelector("[data-count]").textContent = state.bars.length;
});
