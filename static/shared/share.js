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

document.addEventListener("click", ({ target }) => {
  const box = target.closest("[data-share]");
  const field = box?.querySelector("textarea");
  if (target === field) field.select();
  if (target.closest("[data-copy]")) copy(field, box.querySelector("[data-copied]"));
  // Closing the system's panel without sending rejects, and is no fault.
  if (target.closest("[data-send]")) navigator.share({ text: field.value }).catch(() => {});
});
