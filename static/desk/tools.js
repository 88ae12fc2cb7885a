// What all the desk's pages need: local times, printing, uploads, and forms that are sent once.

const clock = new Intl.DateTimeFormat(document.documentElement.lang, {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

function showLocalTimes() {
  for (const time of document.querySelectorAll("time")) {
    time.textContent = clock.format(new Date(time.dateTime));
  }
}

showLocalTimes();

for (const current of document.querySelectorAll(".pager [aria-current]")) {
  const pager = current.parentElement;
  pager.scrollLeft = current.offsetLeft - (pager.clientWidth - current.offsetWidth) / 2;
}

// Sends a chosen file at once, unless it is so large that the server would refuse it.
function upload(input) {
  if (input.files[0].size <= input.dataset.maxBytes) return input.form.requestSubmit();
  input.value = "";
  input.ariaInvalid = "true";
  const message = input.parentElement.querySelector(".field-error") ?? document.createElement("p");
  Object.assign(message, { className: "field-error", role: "alert" });
  input.after(message);
  message.textContent = input.dataset.tooLarge;
}

function chooseReading(radio) {
  document.getElementById("names").value = radio.dataset.names;
  for (const remarks of document.querySelectorAll("[data-reading]")) {
    remarks.hidden = remarks.dataset.reading !== radio.value;
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
});

document.addEventListener("change", ({ target }) => {
  if ("names" in target.dataset) chooseReading(target);
  if (target.type === "file" && target.files.length) upload(target);
});

// A form is sent once at a time: the refusal of a second tap would replace the first tap's answer.
const isSentOnce = ({ request }) => request.form?.hasAttribute("data-once");

document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  if (!isSentOnce(ctx)) return;
  if (ctx.request.form.ariaBusy) event.preventDefault();
  ctx.request.form.ariaBusy = "true";
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!isSentOnce(ctx) || ctx.hx?.redirect) return;
  const form = ctx.request.form;
  form.ariaBusy = null;
  if (form.isConnected) return form.closest(":popover-open")?.hidePopover(); // it covers the notice
  // The answer has replaced the page's content, so start at its top as a new page would.
  showLocalTimes();
  document.getElementById("notice").replaceChildren();
  scrollTo({ top: 0 });
  const first = document.querySelector("main :is([autofocus], [aria-invalid=true])");
  (first ?? Object.assign(document.querySelector("main h1"), { tabIndex: -1 })).focus();
});

// Back can restore a page that was left while its form was busy.
addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("form[aria-busy]")) form.ariaBusy = null;
});
