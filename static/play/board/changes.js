// A flip changes two or three cards, so the server leaves out the rest of the table. The page says
// which table it shows, and keeps each of its elements that the answer marks as `data-same`.

document.getElementById("play").addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  const { version, locked } = document.getElementById("table").dataset;
  ctx.request.headers["Inkmatch-Showing"] = `${version} ${locked === undefined ? "open" : "locked"}`;
});

htmx.registerExtension("same", {
  htmx_before_morph_node: (_, { newNode }) => !newNode.matches?.("[data-same]"),
});
