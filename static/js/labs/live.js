// Links and forms marked data-live update #live in place. Without this file they load the page.
//
// Each address holds the whole state, so a link is stale until the answer before it has arrived.
// Clicks therefore wait their turn and look their link up again by its id.

let pending = Promise.resolve();

function inTurn(element, act) {
  const current = () => (element.id ? document.getElementById(element.id) : element);
  pending = pending.then(() => current() && act(current())).catch(console.error);
}

async function load(method, address, values) {
  const region = document.getElementById("live");
  const opened = region.querySelectorAll("details[open]");
  const [path, anchor] = address.split("#");
  const swap = { target: region, select: "#live", swap: "outerMorph", replace: "true" };
  await htmx.ajax(method, path, { source: region, values, ...swap });
  for (const details of opened) details.open = true;
  return document.getElementById(anchor);
}

document.addEventListener("click", (event) => {
  const clicked = event.target.closest("a[data-live]");
  if (!clicked || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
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
    await load(form.getAttribute("method") ?? "GET", form.getAttribute("action"), values);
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
