// Search, filters, sorting and ticks on the weapons page. The choices are kept in the address.

const filters = document.getElementById("filters");
const body = document.getElementById("weapon-rows");
const bulk = document.getElementById("bulk");
const tickAll = document.getElementById("tick-all");
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
const searchable = new WeakMap();

// Case, width, punctuation and the choice of kana make no difference to a search.
function plain(text) {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60))
    .replace(/[\s\-.'’・]/g, "");
}

function fill(id, values) {
  const element = document.getElementById(id);
  const text = element.dataset.text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
  if (element.textContent !== text) element.textContent = text;
}

function matches(row, words, { main, sub, special, class: kind, state }) {
  if (row.matches(".editing")) return true;
  if (!searchable.has(row)) searchable.set(row, plain(row.dataset.words));
  return (
    Object.entries({ main, sub, special, class: kind }).every(([name, wanted]) => !wanted || row.dataset[name] === wanted) &&
    row.dataset.state.includes(state) &&
    words.every((word) => searchable.get(row).includes(word))
  );
}

function filter() {
  const chosen = Object.fromEntries(new FormData(filters));
  const words = chosen.q.split(/\s+/).map(plain);
  for (const row of body.rows) row.hidden = !matches(row, words, chosen);
  const shown = body.querySelectorAll(":scope > :not([hidden])").length;
  fill("shown-count", { shown, total: body.rows.length });
  document.getElementById("no-match").hidden = shown > 0;
  const query = new URLSearchParams(Object.entries(chosen).filter(([, value]) => value));
  history.replaceState(history.state, "", (query.size ? `?${query}` : location.pathname) + location.hash);
  countTicks();
}

function sort() {
  const column = filters.sort.value.replace("-", "");
  const direction = filters.sort.value.startsWith("-") ? -1 : 1;
  let known = false;
  for (const button of document.querySelectorAll("[data-sort]")) {
    const active = button.dataset.sort === column;
    button.parentElement.ariaSort = active ? (direction > 0 ? "ascending" : "descending") : null;
    known ||= active;
  }
  if (!known) return;
  const keyed = [...body.rows].map((row) => {
    const cell = row.querySelector(`[data-column="${column}"]`);
    return [(cell?.querySelector(".part-label") ?? cell)?.lastChild?.textContent ?? "", row];
  });
  keyed.sort(([a], [b]) => direction * collator.compare(a, b));
  body.append(...keyed.map(([, row]) => row));
}

function shownTicks() {
  return [...body.querySelectorAll(":scope > :not([hidden]) [name=ticked]")];
}

// Ticks outlast a search, so that several searches can gather them; the count says so.
function countTicks() {
  const shown = shownTicks();
  fill("ticked-count", { count: body.querySelectorAll("[name=ticked]:checked").length });
  tickAll.checked = shown.length > 0 && shown.every((tick) => tick.checked);
  tickAll.indeterminate = !tickAll.checked && shown.some((tick) => tick.checked);
}

function start() {
  for (const [name, value] of new URLSearchParams(location.search)) {
    const control = filters.elements.namedItem(name);
    if (control) control.value = value;
    if (control?.selectedIndex === -1) control.value = "";
  }
  filters.hidden = false;
  filters.addEventListener("input", filter);
  filters.addEventListener("submit", (event) => event.preventDefault());

  body.closest("table").tHead.addEventListener("click", (event) => {
    const column = event.target.dataset.sort;
    if (!column) return;
    filters.sort.value = filters.sort.value === column ? `-${column}` : column;
    sort();
    filter();
  });
  tickAll.addEventListener("change", () => {
    for (const tick of shownTicks()) tick.checked = tickAll.checked;
    countTicks();
  });
  body.addEventListener("change", countTicks);
  document.addEventListener("htmx:after:swap", countTicks);

  // A click on a cell opens its row with that field ready to type in.
  let wanted = null;
  body.addEventListener("click", (event) => {
    const cell = event.target.closest("td[data-column]");
    if (!cell || !getSelection().isCollapsed) return;
    wanted = { row: cell.parentElement.id, field: cell.dataset.column.replace("class", "weapon_class") };
    cell.parentElement.querySelector("a").click();
  });
  document.addEventListener("htmx:finally:request", () => {
    const input = wanted && document.getElementById(wanted.row)?.querySelector(`[name="${wanted.field}"]`);
    if (!input) return;
    input.focus();
    input.select();
    wanted = null;
  });
  body.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing) return;
    event.target.closest(".editing")?.querySelector("[data-cancel]").click();
  });

  const suggest = () => bulk.elements.value.setAttribute("list", `names-${bulk.elements.field.value}`);
  bulk.elements.field.addEventListener("change", suggest);
  suggest();
  sort();
  filter();
}

if (filters) start();
