// The notice at the foot of the window: the server's refusals, and a lost connection.

const notice = document.getElementById("notice");

// A proxy, a firewall or a Wi-Fi sign-in page can answer in the server's place, with any status.
export const isOurs = (response) => response.headers.has("Inkmatch-Response");

function show(template) {
  notice.replaceChildren(document.getElementById(template).content.cloneNode(true));
}

function showOffline() {
  show("offline-notice");
  notice.firstElementChild.dataset.offline = "";
}

export function showConnection(isUp) {
  const isShown = Boolean(notice.querySelector("[data-offline]"));
  if (isUp && isShown) notice.replaceChildren();
  if (!isUp && !isShown) showOffline();
}

function showIntercepted(response, request) {
  show("intercepted-notice");
  notice.querySelector("p").append(` (HTTP ${response.status})`);
  if (request.method === "GET") notice.firstElementChild.dataset.offline = "";
}

document.addEventListener("htmx:error", (event) => {
  if (event.detail.ctx && !event.detail.ctx.text) showOffline();
});

document.addEventListener("htmx:before:response", (event) => {
  const { response, request } = event.detail.ctx;
  if (!isOurs(response)) {
    event.preventDefault();
    if (response.status >= 500) showOffline();
    else showIntercepted(response, request);
  } else if (notice.querySelector("[data-offline]") || (response.status < 400 && request.method !== "GET")) {
    // Any answer ends an outage, but background polls leave a refusal there to be read.
    notice.replaceChildren();
  }
});

notice.addEventListener("click", (event) => {
  if (event.target.closest("[data-dismiss]")) notice.replaceChildren();
});
