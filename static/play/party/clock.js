// Shows the server's clock: the count-in, the seconds left, and the bell. It decides nothing.

import { play } from "../tones.js";

const HURRY_SECONDS = 10;
const TICKING_SECONDS = 5;
const GO_MS = 450;
const curtain = document.getElementById("party-curtain");
let timer;

function showCurtain(word, kind, notes) {
  curtain.hidden = !word;
  if (!word || curtain.textContent === word) return;
  curtain.dataset.kind = kind;
  curtain.replaceChildren(Object.assign(document.createElement("b"), { textContent: word }));
  play(notes);
}

export function ringBell() {
  clearTimeout(timer);
  showCurtain(curtain.dataset.time, "time", [784, 587, 392]);
}

// Runs the page's clock, if it has one, from the time at which the server's answer arrived.
// It counts by the date, which unlike `performance.now` goes on while a phone sleeps.
// It calls `whenPlaying` at each tick between the count-in and the bell.
export function runClock(answeredAt, whenPlaying) {
  clearTimeout(timer);
  const clock = document.getElementById("party-clock");
  if (!clock) return showCurtain("");
  const seconds = Number(clock.dataset.seconds);
  const bell = answeredAt + 1000 * clock.dataset.left;
  const isCountedIn = clock.dataset.left > seconds;

  function tick() {
    const left = Math.max(0, (bell - Date.now()) / 1000);
    const whole = Math.ceil(Math.min(left, seconds));
    if (clock.textContent !== String(whole)) {
      clock.textContent = whole;
      if (whole && whole <= TICKING_SECONDS) play([880]);
    }
    clock.classList.toggle("is-hurried", left <= HURRY_SECONDS);
    document.getElementById("party-fuse")?.setAttribute("value", left);
    if (left && left <= seconds) whenPlaying?.();
    if (left > seconds) showCurtain(String(Math.ceil(left - seconds)), "count", [440]);
    else if (isCountedIn && seconds - left < GO_MS / 1000) showCurtain(curtain.dataset.go, "go", [880, 1175]);
    else if (left) showCurtain("");
    else return ringBell();
    timer = setTimeout(tick, 100);
  }
  tick();
}

export function pageArrivedAt() {
  const [navigation] = performance.getEntriesByType("navigation");
  return Date.now() - (performance.now() - navigation.responseStart);
}
