// Small helps on the desk's pages: local times, printing, uploads, and forms that are sent once.

const clock = new Intl.DateTimeFormat(document.documentElement.lang, {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});
for (const time of document.querySelectorAll("time")) {
  time.textContent = clock.format(new Date(time.dateTime));
}

for (const current of document.querySelectorAll(".pager [aria-current]")) {
  const pager = current.parentElement;
  pager.scrollLeft = current.offsetLeft - (pager.clientWidth - current.offsetWidth) / 2;
}

// The server would answer a huge file with an error page, and what was typed would be gone.
function upload(input) {
  if (input.files[0].size <= input.dataset.maxBytes) return input.form.submit();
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

// A second tap would replace the first one's answer with a refusal.
const RESEND_MS = 4000;
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!("once" in form.dataset)) return;
  if (form.ariaBusy) return event.preventDefault();
  form.ariaBusy = "true";
  setTimeout(() => (form.ariaBusy = null), RESEND_MS);
});
