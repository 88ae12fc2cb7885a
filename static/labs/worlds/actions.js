// The sections' controls belong to the editor's form, so every action takes in all that was typed.
// Their answers are drawn in place. The editor's own buttons load a page, which Back returns from.

import { inTurn, load, pause } from "../../shared/live.js";
import { isEdited, showEdits } from "./editor.js";

const form = document.getElementById("editor");
const inSection = (control) => control?.getAttribute("form") === form.id;

async function send(address, values) {
  await load("POST", address, values, form);
  showEdits();
  document.getElementById("grid-error")?.scrollIntoView({ block: "center" });
}

function press(button) {
  pause();
  inTurn(button, async ({ name, value, formAction }) => {
    await send(button.hasAttribute("formaction") ? formAction : form.action, { [name]: value });
    if (name !== "cell") return;
    // htmx's morph does not update a <select> that the visitor has changed.
    for (const option of document.querySelectorAll("#ask option")) option.selected = option.defaultSelected;
    showEdits();
  });
}

form.addEventListener("submit", (event) => {
  // Enter presses the form's first button, where the field's own section has a better one.
  const field = event.submitter?.matches(".visually-hidden") && document.activeElement;
  const button = field ? field.closest("[data-controls]")?.querySelector("button[form]") : event.submitter;
  if (!inSection(button)) return;
  event.preventDefault();
  press(button);
});

document.addEventListener("change", ({ target }) => {
  if (inSection(target)) inTurn(form, () => send(form.action));
});

document.addEventListener("input", ({ target }) => target.form === form && pause());

// A link would drop what was typed in the grid, so it is sent as a post that carries the grid.
document.addEventListener(
  "click",
  (event) => {
    const link = event.target.closest("a[data-live], .bench-tabs a, .bench-next a");
    if (!link || !isEdited() || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    const url = new URL(link.href);
    url.searchParams.set("chapter", url.pathname.split("/").pop());
    const action = new URL(form.action).pathname + url.search;
    if (link.matches("[data-live]")) return inTurn(link, () => send(action));
    form.action = action;
    form.submit();
  },
  { capture: true },
);
