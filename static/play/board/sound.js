// A few synthesised notes for each event, and a mute that is remembered.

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
const STORAGE_KEY = "inkmatch-muted";
const button = document.getElementById("sound");
const table = () => document.getElementById("table");
let heard = table().dataset.version;
let audio;

function play(notes) {
  audio ??= new AudioContext();
  audio.resume();
  notes.forEach((pitch, index) => {
    const start = audio.currentTime + index * 0.075;
    const tone = new OscillatorNode(audio, { type: "triangle" });
    const volume = new GainNode(audio);
    tone.frequency.setValueAtTime(pitch * 0.7, start);
    tone.frequency.exponentialRampToValueAtTime(pitch, start + 0.04);
    volume.gain.setValueAtTime(0.09, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.16);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.17);
  });
}

// Storage throws where the browser blocks it; the mute then lasts for this page only.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

const isOn = () => button.getAttribute("aria-pressed") === "true";
button.setAttribute("aria-pressed", withStorage((store) => store.getItem(STORAGE_KEY)) !== "true");
button.hidden = false;

button.addEventListener("click", () => {
  button.setAttribute("aria-pressed", !isOn());
  withStorage((store) => store.setItem(STORAGE_KEY, !isOn()));
  if (isOn()) play(TUNES.flip);
});

document.addEventListener("htmx:after:swap", () => {
  const { version, event } = table().dataset;
  if (version !== heard && isOn()) play(TUNES[event] ?? TUNES.flip);
  heard = version;
});
