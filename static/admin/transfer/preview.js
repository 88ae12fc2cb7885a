// The preview is drawn anew after each choice. Until then the button would import without it.
document.addEventListener("change", ({ target }) => {
  if (target.closest("#options")) document.querySelector("[form=apply]").disabled = true;
});
