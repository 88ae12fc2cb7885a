// Plays short tunes of synthesised notes, unless the button #sound has muted them.

const STORAGE_KEY = "inkmatch-muted";
const button = document.getElementById("sound");
let audio;

export function play(notes) {
  if (!isOn()) return;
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
  play([520]);
});
