// Keeps a room's page up to date. Swaps only move its bars; other news draws it again.

import { isSecondTap } from "../../shared/double_tap.js";
import { listen, redraw } from "../../shared/news.js";
import { play } from "../tones.js";
import { pageArrivedAt, runClock } from "./clock.js";
import { moveStandings, reorder, throwInk } from "./motion.js";

const HEARTBEAT_MS = 15000;
const CROWD = 12;
const CROWD_WAIT_MS = 3000;
const ENTRANCES = {
  between() {
    play([523, 659, 784]);
    moveStandings(document.getElementById("standings"));
  },
  over() {
    play([523, 523, 659, 784, 659, 784, 1047, 1047, 1319]);
    throwInk();
  },
};
const room = () => document.getElementById("party").dataset;
const moment = () => `${room().stage} ${room().round}`;
const countNames = () => document.querySelectorAll("[id^='guest-']").length;
const isGuest = () => room().seat && !("host" in room()); // Their phones stay quieter.
let lateDrawing;

function moveBars(bars) {
  const lanes = bars.flatMap(({ seat, rank, share, points, finished }) => {
    const lane = document.getElementById(`bar-${seat}`);
    if (!lane) return [];
    if (finished && share === 100 && !lane.matches(".is-finished") && !isGuest()) play([784, 1047]);
    lane.classList.toggle("is-finished", finished);
    lane.querySelector("progress").value = share;
    lane.querySelector(".party-avatar").textContent = rank;
    lane.querySelector(".race-points").textContent = points;
    return [lane];
  });
  reorder(document.getElementById("race"), lanes);
  document.getElementById("finished").textContent = bars.filter((bar) => bar.finished).length;
}

async function draw() {
  const [before, names] = [moment(), countNames()];
  if (!(await redraw("#party", room().url))) return false;
  runClock(Date.now());
  if (countNames() > names && !isGuest()) play([392 + 49 * (countNames() % 8)]);
  if (moment() !== before) {
    document.querySelector(":popover-open")?.hidePopover();
    ENTRANCES[room().stage]?.();
  }
  return true;
}

function drawLater() {
  lateDrawing ??= setTimeout(async () => {
    lateDrawing = undefined;
    if (!(await draw())) drawLater();
  }, CROWD_WAIT_MS);
}

function follow(state) {
  const own = state?.bars.find((bar) => bar.seat === Number(room().seat));
  // The room's URL leads to the player's board, or says that the party has ended.
  const hasBoard = own && !own.finished && state.round !== Number(room().aside);
  if (!state || hasBoard) return location.replace(room().url);
  if (state.scene === room().scene) return state.stage !== "round" || moveBars(state.bars);
  // While a crowd pours into the lobby, its phones take several arrivals at a time.
  const isInCrowd = isGuest() && countNames() > CROWD;
  return isInCrowd && state.stage === "lobby" ? drawLater() : draw();
}

runClock(pageArrivedAt());
ENTRANCES[room().stage]?.();
listen(room().events, follow, {
  onConnection: (isUp) => (document.getElementById("party-offline").hidden = isUp),
});

// Any request of the host's tells the server that they are still there.
setInterval(() => {
  if ("host" in room()) fetch(`${room().events}?once`).catch(() => {});
}, HEARTBEAT_MS);

// The next stage puts another button under a second tap.
document.addEventListener("click", (event) => {
  if (isSecondTap(event) && event.target.closest("#party form")) event.preventDefault();
});

const fullScreen = document.getElementById("full-screen");
fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});
