// The card that was tapped is drawn a frame before the rest of the answer, so that it turns sooner.

import { isOurs } from "../../shared/notice.js";

// An observer's first report comes just after the next frame.
const nextFrame = (element) =>
  new Promise((done) => {
    const observer = new IntersectionObserver(() => done(observer.disconnect()));
    observer.observe(element);
  });

async function turnUp(card, table) {
  const start = table.indexOf(`<button id="${card.id}"`);
  const sent = document.createElement("template");
  sent.innerHTML = table.slice(start, table.indexOf("</button>", start));
  const face = sent.content.querySelector(".face");
  if (!face || document.hidden) return;
  card.querySelector(".card-front").replaceChildren(face);
  card.dataset.state = "up";
  await nextFrame(card);
}

document.getElementById("play").addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  const card = ctx.request.submitter;
  if (card?.dataset.state !== "down") return;
  ctx.fetch = async (...request) => {
    const response = await fetch(...request);
    if (response.ok && isOurs(response)) await turnUp(card, await response.clone().text());
    return response;
  };
});
