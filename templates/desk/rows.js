// The rows of a marks file: those that came with the results, and the text of a file to save.

const FORMULA = /^\s*[=+\-@＝＋－＠]/;
/** The item of a row about the late penalty. Such a row has no problem. */
const LATE = "late";
const NUMBERS = ["max", "points"];
/** The columns that the desk fills, with their Spanish names. @type {Record<string, string>} */
const COLUMNS = {
  submission: "entrega",
  problem: "problema",
  item: "ítem",
  max: "máximo",
  points: "puntos",
  reason: "motivo",
  use_file: "usar_archivo",
  code_line: "línea_de_código",
  near_miss: "casi_correcto",
  code_hash: "huella_del_código",
};

/** @param {Place} place */
const placeKey = ({ submission, problem, item, code_line, only_for, choice }) =>
  JSON.stringify([submission, problem, item, code_line, only_for, choice].map((name) => name ?? ""));

/** @param {{place: Place, slot: string}} entry */
const entryKey = ({ place, slot }) => placeKey(place) + slot;

/**
 * Reads `7.5`, `7,5`, `75%`, or a penalty such as `-4` or `-20%`. Null if it is none of them.
 * @param {string | undefined} text
 * @returns {Amount | null}
 */
function amountOf(text) {
  const match = /^(-?)\s*(\d+[.,]?\d*|[.,]\d+)\s*(%?)$/.exec((text ?? "").trim());
  return match && { penalty: !!match[1], value: Number(match[2].replace(",", ".")), percent: !!match[3] };
}

/** What a row says, equal however cotejo writes it back. Empty if it says nothing. @param {Row | undefined} row */
function meaning(row = {}) {
  const amount = amountOf(row.points);
  const scale = amount?.percent && !amount.penalty ? Number(row.max) / 100 : 1;
  const unit = amount?.penalty ? (amount.percent ? "-%" : "-") : "";
  const points = amount ? unit + hundredths(amount.value * scale) : "";
  const tries = (row.near_miss ?? "").split("+").sort().join("+");
  const said = [points, (row.reason ?? "").replace(/\s+/g, " ").trim(), row.use_file ?? "", tries];
  return said.some(Boolean) ? JSON.stringify([...said, row.code_hash ?? ""]) : "";
}

/** The entries that came with the results, by submission and then by `entryKey`. @type {Map<string, Map<string, Entry>>} */
const given = new Map();

/** @param {Place} place @param {Row} row */
function addGiven(place, row) {
  const entries = given.get(place.submission) ?? new Map();
  let slot = 0;
  while (entries.has(placeKey(place) + slot)) slot += 1;
  given.set(place.submission, entries.set(placeKey(place) + slot, { place, slot: String(slot), row }));
}

for (const cells of desk.rows) {
  const plain = cells.map((cell) => (cell[0] === "'" && FORMULA.test(cell.slice(1)) ? cell.slice(1) : cell));
  const { use_file, near_miss, ...row } = Object.fromEntries(desk.columns.map((name, at) => [name, plain[at]]));
  const { submission, problem, item, code_line, only_for } = row;
  if (use_file) addGiven({ submission, problem, choice: "use_file" }, { submission, problem, use_file });
  if (near_miss) addGiven({ submission, problem, only_for, choice: "near_miss" }, { ...row, near_miss });
  else if (meaning(row) || !use_file) addGiven({ submission, problem, item, code_line, only_for }, row);
}

/** A marks file as cotejo writes one: Excel opens it, and runs nothing in it. @param {Row[]} rows */
function marksFile(rows) {
  const columns = [...new Set([...Object.keys(COLUMNS), ...desk.columns])];
  /** @param {string} text @param {string} column */
  const cell = (text, column) => {
    // A spreadsheet would turn the penalty -0 into the mark 0.
    const isNumber = NUMBERS.includes(column) && !/^-[0.]+%?$/.test(text);
    const safe = isNumber ? decimal(text) : FORMULA.test(text) ? `'${text}` : text;
    return /["\r\n]/.test(safe) || safe.includes(spanish ? ";" : ",") ? `"${safe.replaceAll('"', '""')}"` : safe;
  };
  const header = columns.map((column) => (spanish && COLUMNS[column]) || column);
  const lines = rows.map((row) => columns.map((column) => cell(row[column] ?? "", column)));
  return "\uFEFF" + [header, ...lines].map((cells) => cells.join(spanish ? ";" : ",") + "\r\n").join("");
}

