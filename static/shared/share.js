// Copying or sending a link or a result.

document.documentElement.classList.add("can-copy");
document.documentElement.classList.toggle("can-send", "share" in navigator);

async function copy(field, done) {
  try {
    await navigator.clipboard.writeText(field.value);
    done.textContent = done.dataset.copied;
  } catch {
    // There is no clipboard over plain HTTP, as on a home network.
    field.select();
    done.textContent = document.execCommand("copy") ? done.dataset.copied : done.dataset.selected;
  }
}

async function send(field, done) {
  try {
    await navigator.share({ text: field.value });
  } catch (error) {
    // AbortError means that the user closed the system's panel. Any other error is a refusal.
    if (error.name !== "AbortError") await copy(field, done);
  }
}

document.addEventListener("click", ({ target }) => {
  const box = target.closest("[data-share]");
  if (!box) return;
  const field = box.querySelector("textarea");
  const done = box.querySelector("[data-copied]");
  if (target === field) field.select();
  if (target.closest("[data-copy]")) copy(field, done);
  if (target.closest("[data-send]")) send(field, done);
});
