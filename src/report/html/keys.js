// The keyboard in report.html. A table is one stop for Tab, and the arrow keys move within it.

/** @param {Element} parent */
function buttonsOf(parent) {
  return [...parent.querySelectorAll("button")];
}

/**
 * @param {HTMLTableElement} table
 * @param {HTMLButtonElement | undefined} stop
 */
function setTabStop(table, stop) {
  for (const button of table.querySelectorAll("button:not([tabindex='-1'])")) button.setAttribute("tabindex", "-1");
  stop?.setAttribute("tabindex", "0");
}

/**
 * The button that a key leads to. Up and down keep the column, or take the next one that has a button.
 * @param {HTMLButtonElement} from
 * @param {HTMLTableElement} table
 * @param {string} key
 * @returns {HTMLButtonElement | undefined}
 */
function destination(from, table, key) {
  const cell = from.parentElement, row = from.closest("tr");
  if (!(cell instanceof HTMLTableCellElement) || !row) return undefined;
  const across = buttonsOf(row);
  const top = table.tHead ? table.tHead.rows.length - 1 : 0;
  /** @param {number} rows */
  const below = (rows) => {
    const target = table.rows[Math.max(top, Math.min(table.rows.length - 1, row.rowIndex + rows))];
    return [...target.cells].slice(cell.cellIndex).flatMap(buttonsOf)[0];
  };
  switch (key) {
    case "ArrowLeft": return across[across.indexOf(from) - 1];
    case "ArrowRight": return across[across.indexOf(from) + 1];
    case "Home": return across[0];
    case "End": return across[across.length - 1];
    case "ArrowUp": return below(-1);
    case "ArrowDown": return below(1);
    case "PageUp": return below(-10);
    case "PageDown": return below(10);
    default: return undefined;
  }
}

for (const table of document.querySelectorAll("table.roster")) {
  if (!(table instanceof HTMLTableElement)) continue;
  const keepOneStop = () => {
    const buttons = buttonsOf(table);
    setTabStop(table, buttons.find((button) => button === document.activeElement) ?? buttons[0]);
  };
  table.setAttribute("role", "grid");
  keepOneStop();
  table.addEventListener("drawn", keepOneStop);
  table.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLButtonElement) setTabStop(table, target);
  });
  table.addEventListener("keydown", (event) => {
    if (!(event.target instanceof HTMLButtonElement) || event.altKey || event.ctrlKey || event.metaKey) return;
    const button = destination(event.target, table, event.key);
    if (!button) return;
    event.preventDefault();
    button.focus();
  });
}

addEventListener("keydown", (event) => {
  // By its code too, since that key types a full stop in the Russian layout.
  const isSlash = event.key === "/" || event.code === "Slash";
  if (!isSlash || event.ctrlKey || event.metaKey || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  document.getElementById("find")?.focus();
});

export {};
