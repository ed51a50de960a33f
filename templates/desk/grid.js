// The class's grid: its order, its search, its marks, and coming back to it as it was left.

const grid = one("#grid", HTMLTableElement);
const gridRows = [...grid.tBodies[0].rows];
const gridHeads = parts("thead th", grid);
const gridSearch = one("#search", HTMLInputElement);
const gridScroll = part(".scroll");
const gridOrder = { column: 0, descending: false };

/** @param {HTMLTableRowElement} row */
const teamOfRow = (row) => desk.teams[Number(row.dataset.team)];
const rowsByName = new Map(gridRows.map((row) => [teamOfRow(row).name, row]));

/** The teams that the grid shows, in its order. */
const listedTeams = () => [...grid.tBodies[0].rows].filter((row) => !row.hidden).map(teamOfRow);

/** @param {number} column @param {boolean} descending */
function sortGrid(column, descending) {
  Object.assign(gridOrder, { column, descending });
  /** @param {HTMLTableRowElement} row */
  const value = (row) => Number(row.cells[column].dataset.value) * (descending ? -1 : 1);
  gridHeads.forEach((head) => head.removeAttribute("aria-sort"));
  gridHeads[column].setAttribute("aria-sort", descending ? "descending" : "ascending");
  grid.tBodies[0].append(...[...gridRows].sort((a, b) => value(a) - value(b)));
}

/** A verdict's code finds that verdict alone, and `?` the marks that wait. Other text finds names, ids and verdicts' names. */
function searchGrid() {
  const wanted = fold(gridSearch.value.trim());
  const verdicts = [...one("#verdicts", HTMLDataListElement).options];
  const byCode = verdicts.filter((it) => fold(it.value) === wanted);
  const byName = verdicts.filter((it) => wanted.length > 3 && fold(it.label).includes(wanted));
  for (const row of gridRows) {
    const codes = (row.dataset.verdicts ?? "").split(" ");
    const hasVerdict = [...byCode, ...byName].some((it) => codes.includes(it.value));
    const text = fold(wanted === "?" ? (row.cells[1].textContent ?? "").replace("!", "?") : (row.cells[0].textContent ?? ""));
    row.hidden = !hasVerdict && (byCode.length > 0 || !text.includes(wanted));
  }
  part("#found").textContent = wanted ? `${listedTeams().length} / ${gridRows.length}` : "";
}

/** Brings a team's row up to date with the work on this page. @param {Team} team */
function refreshRow(team) {
  const row = rowsByName.get(team.name);
  if (!row || !desk.marking) return;
  const [total, changed] = [teamTally(team), unsaved(team.name)];
  const touched = [...(edits.get(team.name)?.values() ?? [])].map((edit) => edit.place.problem);
  /** @param {HTMLElement} cell @param {Tally} tally @param {number} max @param {Place} place */
  const show = (cell, tally, max, place) => {
    const byHand = !waits(tally) && entriesAt(place).some(({ row }) => amountOf(row.points));
    part("b", cell).textContent = shortMark(tally, max) + (byHand ? "*" : "");
    cell.dataset.value = String(tally.score ?? -1);
  };
  show(row.cells[1], total, classWorth, { submission: team.name });
  row.cells[1].classList.toggle("unsaved", changed.length > 0);
  desk.problems.forEach(({ name, worth }, index) => {
    if (!touched.includes(name)) return;
    const cell = row.cells[index + 2];
    show(cell, total.problems[index], worth, placeOf({ team, index }));
    cell.className = toneOf(total.problems[index], worth);
    cell.classList.toggle("unsaved", changed.some((edit) => edit.place.problem === name));
  });
}

/** Puts the keyboard on a team's cell. @param {Position} at */
function focusCell({ team, index }) {
  const cells = rowsByName.get(team.name)?.cells ?? [];
  cells[cells.length - desk.problems.length + index]?.querySelector("a")?.focus();
}

/** The arrow keys move between cells. @param {KeyboardEvent} event */
function moveInGrid(event) {
  const cell = event.target instanceof Element && event.target.closest("tbody td, tbody th");
  const step = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
  if (!(cell instanceof HTMLTableCellElement) || !step || event.altKey) return;
  const rows = [...grid.tBodies[0].rows].filter((row) => !row.hidden);
  const row = rows[rows.findIndex((it) => it.contains(cell)) + step[0]];
  row?.cells[cell.cellIndex + step[1]]?.querySelector("a")?.focus();
  event.preventDefault();
}

/** The view goes into the history entry, which a reload and the Back button both restore. */
function rememberGrid() {
  const open = parts("main details").map((details) => details.hasAttribute("open"));
  const scroll = [scrollY, gridScroll.scrollTop, gridScroll.scrollLeft];
  history.replaceState({ ...history.state, grid: { ...gridOrder, search: gridSearch.value, open, scroll } }, "");
}

function startGrid() {
  gridHeads.forEach((head, column) =>
    head.addEventListener("click", () => sortGrid(column, gridOrder.column === column && !gridOrder.descending)));
  gridSearch.hidden = false;
  gridSearch.addEventListener("input", searchGrid);
  grid.addEventListener("keydown", moveInGrid);
  let timer = 0;
  // Browsers refuse a page that changes its history many times a second.
  const soon = () => {
    clearTimeout(timer);
    if (!part("main").inert) timer = setTimeout(rememberGrid, 200);
  };
  for (const type of ["scroll", "input", "toggle"]) document.addEventListener(type, soon, true);
  part("main").addEventListener("click", () => { clearTimeout(timer); rememberGrid(); });

  const left = history.state?.grid;
  gridSearch.value = left?.search ?? "";
  if (!left) return;
  if ((left.column || left.descending) && gridHeads[left.column]) sortGrid(left.column, left.descending);
  searchGrid();
  parts("main details").forEach((details, at) => details.toggleAttribute("open", !!left.open[at]));
  scrollTo(0, left.scroll[0]);
  gridScroll.scrollTo(left.scroll[2], left.scroll[1]);
}

