// Keep rows ticked across searches, pages and edits, so that one bulk action can cover them all.

const bulk = document.getElementById("bulk");
const ticks = new Map(); // from a weapon's key to its checkbox's value
const byId = (id) => document.getElementById(id);
const keyOf = (tick) => tick.split(":")[0];
const boxes = () => [...document.querySelectorAll("#weapon-rows [name=ticked]")];
const list = () => document.querySelector("table.weapons").dataset;

function set(tick, on) {
  if (on) ticks.set(keyOf(tick), tick);
  else ticks.delete(keyOf(tick));
}

function fill(element, count) {
  element.textContent = element.dataset.text.replace("{count}", count);
}

function draw() {
  const shown = boxes();
  const elsewhere = new Map(ticks);
  for (const box of shown) {
    box.checked = elsewhere.delete(keyOf(box.value));
    if (box.checked) set(box.value, true); // the row as it is now on screen
  }
  const hidden = (value) => Object.assign(document.createElement("input"), { type: "hidden", name: "ticked", value });
  byId("other-ticks").replaceChildren(...[...elsewhere.values()].map(hidden));
  const all = byId("tick-all");
  all.checked = shown.length > 0 && shown.every((box) => box.checked);
  all.indeterminate = !all.checked && shown.some((box) => box.checked);
  fill(byId("ticked-count"), ticks.size);
  fill(byId("tick-found"), list().found);
  byId("tick-found").hidden = !document.querySelector(".weapon-pages");
}

function start() {
  for (const tick of new FormData(bulk).getAll("ticked")) set(tick, true);
  byId("found").addEventListener("change", ({ target }) => {
    if (target.id === "tick-all") for (const box of boxes()) set(box.value, target.checked);
    else if (target.name === "ticked") set(target.value, target.checked);
    draw();
  });
  byId("tick-found").addEventListener("click", async () => {
    const response = await fetch(list().ticks);
    for (const tick of await response.json()) if (!ticks.has(keyOf(tick))) set(tick, true);
    draw();
  });
  byId("untick").hidden = false;
  byId("untick").addEventListener("click", () => {
    ticks.clear();
    draw();
    byId("tick-all").focus();
  });
  document.addEventListener("htmx:after:swap", draw);

  const suggest = () => bulk.elements.value.setAttribute("list", `names-${bulk.elements.field.value}`);
  bulk.elements.field.addEventListener("change", suggest);
  suggest();
  draw();
}

if (bulk) start();
