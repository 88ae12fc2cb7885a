// Plays a few notes for each event on the board.

import { play } from "../tones.js";

const TUNES = {
  flip: [520],
  miss: [260, 196],
  offer: [523, 698],
  left: [392],
  pair: [523, 659, 784],
  rows: [392, 523, 659, 784],
  swap: [440, 392],
  gain: [523, 659, 784],
  over: [523, 659, 784, 1047, 1319],
};
const table = () => document.getElementById("table");
let heard = table().dataset.version;

document.addEventListener("htmx:after:swap", () => {
  const { version, event } = table().dataset;
  if (version !== heard) play(TUNES[event] ?? TUNES.flip);
  heard = version;
});
