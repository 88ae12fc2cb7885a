// Small comforts for every admin page. Each page works without them.

// Ask before leaving a page with unsaved input.

document.addEventListener("input", (event) => {
  event.target.closest("[data-guard]")?.setAttribute("data-unsaved", "");
});

function letGo(form) {
  form?.removeAttribute("data-unsaved");
}

// Forms within [data-together] lead back to their own page. Sending one carries the others' input
// over, with what they had seen, so that a change by someone else is still noticed.

const carries = (control) => control.matches("input:not([type=hidden]), select, [name=seen]");
const tab = document.querySelector(".admin-tabs [aria-current]");
const keyOf = (form) => `inkmatch-unsaved ${tab?.href} ${form.elements.origin?.value}`;

function carryOver(form) {
  const controls = [...form.elements].filter(carries).map(({ name, value, checked }) => ({ name, value, checked }));
  sessionStorage.setItem(keyOf(form), JSON.stringify(controls));
  letGo(form);
}

// Input waits for its form, which may have moved to the next page of its list.
for (const form of document.querySelectorAll("[data-together] [data-guard]")) {
  const controls = JSON.parse(sessionStorage.getItem(keyOf(form)));
  if (!controls) continue;
  sessionStorage.removeItem(keyOf(form));
  for (const { name, ...state } of controls) Object.assign(form.elements[name] ?? {}, state);
  form.setAttribute("data-unsaved", "");
}

document.addEventListener("submit", ({ target: form }) => {
  // A form that htmx sends stays on the page if the connection fails.
  if (form.hasAttribute("hx-post")) return;
  letGo(form);
  form.closest("[data-together]")?.querySelectorAll("[data-unsaved]").forEach(carryOver);
});

document.addEventListener("htmx:before:response", (event) => {
  const { response, sourceElement } = event.detail.ctx;
  if (response.headers.has("HX-Redirect")) letGo(sourceElement.closest("form"));
});

document.addEventListener("click", (event) => {
  const cancel = event.target.closest("[data-cancel]");
  if (cancel) letGo(cancel.closest(".weapon-editor, .panel").querySelector("[data-guard]"));
});

window.addEventListener("beforeunload", (event) => {
  if (document.querySelector("[data-unsaved]")) event.preventDefault();
});

// The form that publishes keeps its input while the admin plays the draft, undoes a change or opens
// another tab of the roster. The key names the revision, so the next draft starts afresh.

for (const form of document.querySelectorAll("[data-remember]")) {
  const key = `inkmatch-typed ${form.dataset.remember}`;
  const typed = JSON.parse(sessionStorage.getItem(key)) ?? {};
  for (const [name, state] of Object.entries(typed)) Object.assign(form.elements[name] ?? {}, state);
  form.addEventListener("input", ({ target: { name, value, checked } }) => {
    typed[name] = { value, checked };
    sessionStorage.setItem(key, JSON.stringify(typed));
  });
  document.querySelector("[data-forget]").addEventListener("submit", () => sessionStorage.removeItem(key));
}

// A message has been read by the time the next thing is done.
for (const type of ["pointerdown", "keydown"]) {
  document.addEventListener(type, () => document.getElementById("admin-message").replaceChildren());
}

// Refuse a file that is too large before it is sent, while the rest of the form is still here.
document.addEventListener("change", ({ target: input }) => {
  if (!input.dataset.maxBytes) return;
  const { maxBytes, maxFiles, tooLarge } = input.dataset;
  const bytes = [...input.files].reduce((sum, file) => sum + file.size, 0);
  input.setCustomValidity(bytes > maxBytes || input.files.length > maxFiles ? tooLarge : "");
  input.reportValidity();
});

for (const zone of document.querySelectorAll(".drop-zone")) {
  const input = zone.querySelector("input");
  zone.addEventListener("dragover", (event) => event.preventDefault());
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  });
}

// On a phone the tabs scroll sideways.
if (tab) tab.parentElement.scrollLeft = tab.offsetLeft - 60;
