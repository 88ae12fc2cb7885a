// Plays the steps by pressing Next. The server draws every frame.

const DELAY_MS = { greedy: 1600, dealing: 450 };
const byId = (id) => document.getElementById(id);
const atEnd = () => byId("step-next").hasAttribute("aria-disabled");
let playing = false;
let timer;

function update() {
  clearTimeout(timer);
  const button = byId("step-play");
  playing &&= Boolean(button) && !atEnd();
  if (!button) return;
  button.hidden = false;
  button.textContent = playing ? button.dataset.pause : button.dataset.play;
  const delay = DELAY_MS[byId("steps").elements.walk.value];
  if (playing) timer = setTimeout(() => byId("step-next").click(), delay);
}

const watch = byId("watch");

watch?.addEventListener("click", (event) => {
  if (event.target.id === "step-play") {
    playing = !playing;
    if (playing && atEnd()) byId("step-again").click();
    else if (playing) byId("step-next").click();
    else update();
  } else if (event.isTrusted && event.target.closest("button, input")) {
    playing = false;
    update();
  }
});

// The other shortcut starts from its beginning.
watch?.addEventListener(
  "change",
  (event) => {
    if (event.target.name === "walk" && byId("step-slider")) byId("step-slider").value = 0;
  },
  { capture: true },
);

if (watch) {
  new MutationObserver(update).observe(byId("steps"), { attributeFilter: ["data-frame"] });
  update();
}
