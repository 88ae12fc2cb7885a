// The notice at the foot of the window: the server's refusals, and a lost connection.

const notice = document.getElementById("notice");

function showOffline() {
  notice.replaceChildren(document.getElementById("offline-notice").content.cloneNode(true));
  notice.firstElementChild.dataset.offline = "";
}

document.addEventListener("htmx:error", (event) => {
  if (event.detail.ctx && !event.detail.ctx.text) showOffline();
});

document.addEventListener("htmx:before:response", (event) => {
  const { response, request } = event.detail.ctx;
  if (response.status >= 500 && !response.headers.has("HX-Retarget")) {
    // A proxy's own error page must not replace part of ours.
    event.preventDefault();
    showOffline();
  } else if (response.status < 400) {
    // Background polls end an outage, but leave a refusal there to be read.
    if (request.method !== "GET" || notice.querySelector("[data-offline]")) notice.replaceChildren();
  }
});

notice.addEventListener("click", (event) => {
  if (event.target.closest("[data-dismiss]")) notice.replaceChildren();
});
