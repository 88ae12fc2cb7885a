// Warns the player to move, for the last minute before their friend can claim the win.

const form = document.getElementById("play");
const warning = () => document.getElementById("claim-countdown");
let due;

function tick() {
  if (!warning()) return;
  const seconds = Math.max(0, Math.ceil((due - Date.now()) / 1000));
  warning().querySelector("[role=timer]").textContent = seconds;
  warning().hidden = seconds > Number(warning().dataset.from);
}

function readDeadline() {
  due = Date.now() + warning()?.dataset.seconds * 1000;
}

form.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.text?.includes('id="claim-countdown"')) readDeadline();
});
setInterval(tick, 1000);
readDeadline();
