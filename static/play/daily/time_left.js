// Keeps "New cards in…" true on a page that is left open, and reloads it when they have come.

const CHECK_MS = 5000;
const deadlines = new Map(); // by the seconds that the server wrote, so that a redraw starts afresh

// By the wall clock, since timers stand still while a device sleeps.
function update() {
  const line = document.getElementById("time-left");
  if (!line) return;
  const { seconds, text } = line.dataset;
  if (!deadlines.has(seconds)) deadlines.set(seconds, Date.now() + seconds * 1000);
  const minutes = Math.ceil((deadlines.get(seconds) - Date.now()) / 60000);
  if (minutes > 0) {
    line.textContent = text.replace("{h}", Math.floor(minutes / 60)).replace("{m}", minutes % 60);
  } else if (!document.hidden) {
    line.removeAttribute("id");
    location.reload();
  }
}

document.addEventListener("htmx:after:swap", update);
document.addEventListener("visibilitychange", update);
setInterval(update, CHECK_MS);
update();
