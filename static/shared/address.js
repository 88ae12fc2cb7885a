// This page answers a form. Standing at the address of the form's own page lets a reload show that.

history.replaceState(history.state, "", document.querySelector("[data-address]").dataset.address);
