// Arrow keys move between cards, in however many columns the window shows.

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const board = document.getElementById("board");
  const cards = [...board.querySelectorAll(".card")];
  const from = cards.indexOf(document.activeElement);
  const columns = getComputedStyle(board).gridTemplateColumns.split(" ").length;
  const to = {
    ArrowLeft: from - 1,
    ArrowRight: from + 1,
    ArrowUp: from - columns,
    ArrowDown: from + columns,
    Home: 0,
    End: cards.length - 1,
  }[event.key];
  if (to === undefined) return;

  const entering = document.activeElement === document.body && event.key.startsWith("Arrow");
  if (from >= 0 || (entering && !document.getElementById("result"))) {
    event.preventDefault();
    cards[from < 0 ? 0 : to]?.focus();
  }
});
