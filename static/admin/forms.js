// Small comforts for every admin page. Each page works without them.

// Ask before leaving a page with unsaved input.

document.addEventListener("input", (event) => {
  event.target.closest("[data-guard]")?.setAttribute("data-unsaved", "");
});

function letGo(form) {
  form?.removeAttribute("data-unsaved");
}

document.addEventListener("submit", (event) => {
  // A form that htmx sends stays on the page if the connection fails.
  if (!event.target.hasAttribute("hx-post")) letGo(event.target);
});

document.addEventListener("htmx:before:response", (event) => {
  const { response, sourceElement } = event.detail.ctx;
  if (response.headers.has("HX-Redirect")) letGo(sourceElement);
});

document.addEventListener("click", (event) => {
  const cancel = event.target.closest("[data-cancel]");
  if (cancel) letGo(cancel.closest(".weapon-editor, .panel").querySelector("[data-guard]"));
});

window.addEventListener("beforeunload", (event) => {
  if (document.querySelector("[data-unsaved]")) event.preventDefault();
});

// A message has been read by the time the next thing is done.
for (const type of ["pointerdown", "keydown"]) {
  document.addEventListener(type, () => document.getElementById("admin-message").replaceChildren());
}

// Refuse a file that is too large before it is sent, while the rest of the form is still here.
document.addEventListener("change", ({ target: input }) => {
  if (!input.dataset.maxBytes) return;
  input.setCustomValidity(input.files[0]?.size > input.dataset.maxBytes ? input.dataset.tooLarge : "");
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
const tab = document.querySelector(".admin-tabs [aria-current]");
if (tab) tab.parentElement.scrollLeft = tab.offsetLeft - 60;
