// Saving one weapon can leave others with no partner, or give them one. Their rows are marked
// here, since redrawing them would lose a tick or an edit in progress.

function mark(row, chip) {
  const state = row.dataset.state.replace(" lonely", "");
  row.dataset.state = chip ? `${state} lonely` : state;
  row.querySelector("[data-lonely]")?.remove();
  if (chip) [...row.querySelectorAll("th > :is(a, .chip)")].at(-1).after(" ", chip.cloneNode(true));
}

document.addEventListener("htmx:finally:request", () => {
  const news = document.querySelector("#lonely-news [data-keys]");
  if (!news) return;
  const ids = new Set(news.dataset.keys.split(" ").map((key) => `weapon-${key}`));
  for (const row of document.querySelectorAll("#weapon-rows > [data-state]:not(.editing)")) {
    const lonely = ids.has(row.id);
    if (lonely !== row.dataset.state.includes("lonely")) mark(row, lonely && news.firstElementChild);
  }
  news.remove();
});
