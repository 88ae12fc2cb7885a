// The list of weapons, which the server searches, sorts and pages. The choices are kept in the URL.

const filters = document.getElementById("filters");
const found = document.getElementById("found");

// Keep rows that are being edited through a search: each replaces its new row, or else goes first.
function keepOpenRows() {
  const open = [];
  let turned = false;
  document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
    if (ctx.target !== found) return;
    turned = ctx.sourceElement.closest(".weapon-pages") !== null;
    // Out of the list for the swap, since htmx would stop listening to what it replaces.
    open.push(...found.querySelectorAll(".editing"));
    for (const row of open) {
      row.querySelectorAll("[autofocus]").forEach((input) => (input.autofocus = false)); // or it would steal the focus
      row.remove();
    }
  });
  // Not htmx:after:swap, which comes so late that the next answer can get in before it.
  new MutationObserver(() => {
    const table = found.querySelector("table");
    for (const row of open.splice(0).reverse()) {
      const closed = document.getElementById(row.id);
      if (closed) closed.replaceWith(row);
      else table.tBodies[0].prepend(row);
    }
    history.replaceState(history.state, "", table.dataset.here);
    if (!turned) return;
    table.querySelector("tbody a")?.focus({ preventScroll: true });
    table.scrollIntoView();
  }).observe(found, { childList: true });
}

// Copy a clicked sort order into the filter form at once, so that a search under way keeps it.
function keepOrder() {
  const choose = ({ target }) => {
    if (target.dataset.order) filters.elements.sort.value = target.dataset.order;
  };
  found.addEventListener("click", choose, { capture: true });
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
  keepOrder();
  openCells();
}
