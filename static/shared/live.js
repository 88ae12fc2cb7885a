// Links and forms marked data-live update #live in place. Without this file they load the page.
//
// A region with data-source asks there for itself alone, with the link's query.
//
// Each address holds the whole state, so a link is stale until the answer before it has arrived.
// Clicks therefore wait their turn and look their link up again by its id.

let pending = Promise.resolve();
let playing = false;
let timer;

export function inTurn(element, act) {
  const current = () => (element.id ? document.getElementById(element.id) : element);
  pending = pending.then(() => current() && act(current())).catch(console.error);
}

export async function load(method, address, values, form) {
  const region = document.getElementById("live");
  const opened = region.querySelectorAll("details[open]");
  const [page, anchor] = address.split("#");
  const path = page.replace(/^[^?]*/, (whole) => region.dataset.source ?? whole);
  const swap = { target: region, select: "#live", swap: "outerMorph", replace: "true" };
  await htmx.ajax(method, path, { source: form ?? region, values, ...swap });
  for (const details of opened) details.open = true;
  keepPlaying();
  return document.getElementById(anchor);
}

document.addEventListener("click", (event) => {
  const clicked = event.target.closest("a[data-live]");
  if (!clicked || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (event.isTrusted) pause();
  inTurn(clicked, async (link) => {
    const reveal = link.dataset.live === "reveal";
    const section = await load("GET", link.getAttribute("href"));
    if (reveal && section?.getBoundingClientRect().top < 0) section.scrollIntoView();
  });
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-live]")) return;
  event.preventDefault();
  inTurn(event.target, async (form) => {
    const values = Object.fromEntries(new FormData(form));
    // Attributes, since a field named "method" hides the property.
    await load(form.getAttribute("method") ?? "GET", form.getAttribute("action"), values, form);
    // A morph spares the field being typed in. Offline, there is no answer to replace it with.
    if (!document.querySelector("#notice .notice")) form.reset();
  });
});

// Picking a name from a field's list is as good as pressing its button.
document.addEventListener("input", (event) => {
  const { form, list, value } = event.target;
  const picked = [undefined, "insertReplacementText"].includes(event.inputType);
  if (!picked || !form?.matches("[data-live]")) return;
  if ([...(list?.options ?? [])].some((option) => option.value === value)) form.requestSubmit();
});

// The stepper's Play presses Next, and its slider goes to a step. The server draws every frame.
const player = () => document.querySelector("[data-stepper]")?.dataset;
const control = (name) => player() && document.getElementById(`${player().stepper}-${name}`);
const atEnd = () => control("next").hasAttribute("aria-disabled");

function keepPlaying() {
  clearTimeout(timer);
  const button = control("play");
  playing &&= Boolean(button) && !atEnd();
  if (!button) return;
  button.hidden = false;
  button.textContent = playing ? button.dataset.pause : button.dataset.play;
  if (playing) timer = setTimeout(() => control("next").click(), player().delay);
}

export function pause() {
  playing = false;
  keepPlaying();
}

document.addEventListener("click", ({ target }) => {
  if (target !== control("play")) return;
  if (playing) return pause();
  playing = true;
  (atEnd() ? (control("again") ?? control("first")) : control("next")).click();
});

document.addEventListener("change", ({ target }) => {
  if (target !== control("slider")) return;
  pause();
  const step = target.value;
  inTurn(control("first"), (link) => {
    const address = new URL(link.href);
    address.searchParams.set("step", step);
    return load("GET", address.pathname + address.search);
  });
});

keepPlaying();
