// The list of weapons, which the server searches, sorts and pages. The choices are kept in the address.

const filters = document.getElementById("filters");
const found = document.getElementById("found");

// An open row outlasts a search: it takes its row's place, or else stands first.
function keepOpenRows() {
  let open = [];
  let table = found.querySelector("table");
  let turned = false;
  document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
    open = [...found.querySelectorAll(".editing")];
    turned = ctx.sourceElement.closest(".weapon-pages") !== null;
    // Out of the list for the swap, since htmx would stop listening to what it replaces.
    if (ctx.target === found) open.forEach((row) => row.remove());
  });
  document.addEventListener("htmx:after:swap", () => {
    if (table.isConnected) return found.querySelector("th a:focus")?.scrollIntoView({ block: "nearest" });
    table = found.querySelector("table");
    for (const row of open.reverse()) {
      const closed = document.getElementById(row.id);
      if (closed) closed.replaceWith(row);
      else table.tBodies[0].prepend(row);
    }
    filters.elements.sort.value = table.dataset.order;
    history.replaceState(history.state, "", table.dataset.here);
    if (!turned) return;
    table.querySelector("tbody a")?.focus({ preventScroll: true });
    table.scrollIntoView();
  });
}

// A click on a cell opens its row with that field ready to type in.
function openCells() {
  let wanted = null;
  found.addEventListener("click", (event) => {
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
  found.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing) return;
    event.target.closest(".editing")?.querySelector("[data-cancel]").click();
  });
}

if (filters) {
  keepOpenRows();
  openCells();
}
