// The editor's comforts: running totals, arrow keys, and pasting a block of cells into the grid.

const editor = document.getElementById("editor");
const sums = document.getElementById("editor-sums");

function sum(name) {
  const inputs = [...editor.querySelectorAll(`[name="${name}"]`)];
  return inputs.reduce((total, input) => total + (Number(input.value.normalize("NFKC").replace(/,(?=\d{3})/g, "")) || 0), 0);
}

function showSums() {
  const [hands, ranks] = [sum("size"), sum("total")];
  sums.textContent = sums.dataset.text.replace("{hands}", hands).replace("{ranks}", ranks);
  sums.classList.toggle("is-unequal", hands !== ranks);
}

function neighbour(input, down, right) {
  const cell = input.closest("td");
  const row = cell?.closest("table").rows[cell.parentElement.rowIndex + down];
  return row?.cells[cell.cellIndex + right]?.querySelector("input:not([type=hidden])");
}

editor.addEventListener("input", showSums);
editor.addEventListener("sent", () => sums.replaceChildren());

editor.addEventListener("keydown", (event) => {
  const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const next = down && !event.isComposing && neighbour(event.target, down, 0);
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.select();
});

editor.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain").replace(/\r?\n$/, "");
  if (!/[\t\n]/.test(text)) return;
  event.preventDefault();
  const cells = text.split(/\r?\n/).flatMap((line, down) =>
    line.split("\t").map((value, right) => [neighbour(event.target, down, right), value.trim()]),
  );
  if (cells.every(([input, value]) => input || !value)) {
    for (const [input, value] of cells) if (input) input.value = value;
    showSums();
    return;
  }
  // It does not fit here, so it is probably a whole table, which the server reads.
  const box = document.getElementById("field-pasted");
  if (!box) return;
  box.closest("details").open = true;
  box.value = text;
  box.focus();
});
