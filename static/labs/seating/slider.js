// The story's slider asks for a new plan while it is being dragged. The server makes every plan.

import { inTurn, load } from "../../shared/live.js";

let isQueued = false;

document.addEventListener("input", ({ target }) => {
  if (target.id !== "weigh-moves" || isQueued) return;
  isQueued = true;
  inTurn(target.form, (form) => {
    isQueued = false;
    return load("GET", form.getAttribute("action"), Object.fromEntries(new FormData(form)));
  });
});
