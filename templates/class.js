// Sorts and searches the grid. Without scripts the page is still whole.
const grid = document.getElementById("grid");
const rows = [...grid.tBodies[0].rows];
const heads = [...grid.tHead.rows[0].cells];

heads.forEach((head, column) => head.addEventListener("click", () => {
  const descending = head.getAttribute("aria-sort") === "ascending";
  const value = (row) => Number(row.cells[column].dataset.value) * (descending ? -1 : 1);
  heads.forEach((other) => other.removeAttribute("aria-sort"));
  head.setAttribute("aria-sort", descending ? "descending" : "ascending");
  grid.tBodies[0].append(...[...rows].sort((a, b) => value(a) - value(b)));
}));

const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const words = rows.map((row) => {
  const verdicts = [...row.querySelectorAll("[title]")].map((element) => element.title);
  return fold([row.cells[0].textContent, ...verdicts].join("\n"));
});
const search = document.querySelector("input");
search.hidden = false;
search.addEventListener("input", () => {
  const wanted = fold(search.value.trim());
  rows.forEach((row, at) => { row.hidden = !words[at].includes(wanted); });
  const shown = rows.filter((row) => !row.hidden).length;
  document.querySelector("output").value = wanted ? `${shown} / ${rows.length}` : "";
});
