// Keeps an open challenge up to date. The server answers only when something has changed.

const POLL_MS = 5000;

function ask() {
  if (document.hidden) return;
  const { poll } = document.getElementById("standing").dataset;
  htmx.ajax("GET", poll, { source: "#standing", target: "#standing", swap: "outerMorph" });
}

document.addEventListener("visibilitychange", ask);
setInterval(ask, POLL_MS);
