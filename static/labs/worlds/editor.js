// Helps with editing the grid: running totals, arrow keys, and pasting a block of cells into the grid.

const editor = document.getElementById("editor");
const sums = document.getElementById("editor-sums");

function sum(name) {
  const inputs = [...editor.querySelectorAll(`[name="${name}"]`)];
  return inputs.reduce((total, input) => total + (Number(input.value.normalize("NFKC").replace(/,(?=\d{3})/g, "")) || 0), 0);
}

// A field's default is what the server last drew, so this holds whether or not a request got through.
function differs(field) {
  if (field.options) return [...field.options].some((option) => option.selected !== option.defaultSelected);
  return field.matches("input") && (field.value !== field.defaultValue || field.checked !== field.defaultChecked);
}

export const isEdited = () => [...editor.querySelectorAll("input")].some(differs);

// Fade the results that no longer answer the fields, and say how to update them.
export function showEdits() {
  const [hands, ranks] = [sum("size"), sum("total")];
  sums.textContent = isEdited() ? sums.dataset.text.replace("{hands}", hands).replace("{ranks}", ranks) : "";
  sums.classList.toggle("is-unequal", hands !== ranks);
  document.body.classList.toggle("is-stale", [...editor.elements].some(differs));
}

function neighbour(input, down, right) {
  const cell = input.closest("td");
  const row = cell?.closest("table").rows[cell.parentElement.rowIndex + down];
  return row?.cells[cell.cellIndex + right]?.querySelector("input:not([type=hidden])");
}

document.addEventListener("input", showEdits);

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
    showEdits();
    return;
  }
  // It does not fit here, so it is probably a whole table, which the server reads.
  const box = document.getElementById("field-pasted");
  if (!box) return;
  box.closest("details").open = true;
  box.value = text;
  box.focus();
});
