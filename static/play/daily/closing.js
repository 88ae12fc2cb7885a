// A ranked Daily left open learns that its day has ended, and then that its ranking has closed.

const form = document.getElementById("play");
const CHECK_MS = 5000;
let due;

// By the wall clock, since timers stand still while a device sleeps.
function readDeadline() {
  const seconds = document.getElementById("ranked-until")?.dataset.seconds;
  due = seconds ? Date.now() + seconds * 1000 : Infinity;
}

function check() {
  if (document.hidden || Date.now() < due) return;
  htmx.ajax("GET", form.dataset.url, { source: "#board", target: "#table", swap: "outerMorph" });
}

form.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.text?.includes('id="table"')) readDeadline();
});
document.addEventListener("visibilitychange", check);
setInterval(check, CHECK_MS);
readDeadline();
