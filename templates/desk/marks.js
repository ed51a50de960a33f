// The desk's form: the file to judge, the near misses to accept, a mark for each item, the problem and the whole, and the late penalty.

const marksPane = part("#marks");

/** The most that a problem can get, with extra credit. @param {Problem} problem */
const mostOf = ({ worth, items }) => Math.max(worth, items.reduce((total, item) => total + item.worth, 0));

/** Why `text` is no mark, if it is not. @param {string} text @param {number} worth @param {number} most @param {boolean} isLate */
function faultIn(text, worth, most, isLate) {
  const amount = amountOf(text);
  if (isLate && text.trim() && !amount?.penalty && amount?.value !== 0) return say("notALatePenalty");
  if (!amount) return text.trim() ? say("notAMark") : "";
  if (amount.penalty && amount.percent && amount.value > 100) return say("overMaximum", "100%");
  const points = amount.percent ? (worth * amount.value) / 100 : amount.value;
  return points > most + 0.005 ? say("overMaximum", markText(most)) : "";
}

/**
 * One row of the marks file, as a mark and its reason.
 * @param {Entry} entry
 * @param {{label: string, worth: number, most: number, hash: string, tally: () => Tally & {computed: Tally}, late?: string}} target
 *   `late` is what the deadline takes off, if the row is about that.
 */
function markField(entry, { label, worth, most, hash, tally, late }) {
  const field = fromTemplate("mark-field");
  const input = one("input", HTMLInputElement, field);
  const old = part(".old", field);
  const [isOld, isLate] = [isOutdated(entry.row, hash) && !!meaning(entry.row), late !== undefined];
  part("label span", field).textContent = label;
  part(".worth", field).textContent = isLate ? "" : `/ ${markText(worth)}`;
  input.value = isOld ? "" : decimal(entry.row.points ?? "");
  old.hidden = !isOld;
  part("span", old).textContent = entry.row.points ? say("oldMark", decimal(entry.row.points)) : say("oldComment");

  // A mistake leaves the mark as it was before the typing began: 35 must not leave a 3.
  let before = input.value;
  const writeMark = () => {
    const fault = faultIn(input.value, worth, most, isLate);
    part(".fault", field).textContent = fault;
    input.ariaInvalid = String(!!fault);
    const points = (fault ? before : input.value).replace(/\s/g, "").replace(",", ".");
    old.hidden = !(isOld && !points && (fault || !old.hidden));
    if (old.hidden) change(entry, { points, max: String(hundredths(worth)), code_hash: hash });
    else change(entry, { points: entry.row.points, code_hash: entry.row.code_hash });
  };
  input.addEventListener("focus", () => {
    if (input.ariaInvalid !== "true") before = input.value;
    input.select();
  });
  input.addEventListener("input", writeMark);
  /** @param {string} points */
  const give = (points) => { input.value = decimal(points); writeMark(); };
  part("button", old).addEventListener("click", () => {
    old.hidden = true;
    give(entry.row.points ?? "");
  });
  part(".full", field).addEventListener("click", () => give(isLate ? "0" : String(hundredths(worth))));
  part(".fault", field).after(commentBox(entry, say("reason"), (reason, points) => {
    old.hidden ||= !entry.row.points;
    change(entry, { reason, max: String(hundredths(worth)), ...(old.hidden && { code_hash: hash }) });
    if (points && !input.value) give(points);
  }));
  field.addEventListener("refresh", () => {
    const now = tally();
    const isLowered = amountOf(input.value)?.penalty && now.score !== null;
    input.placeholder = isLate ? decimal(late || "?") : shortMark(old.hidden ? now.computed : now, worth);
    part("output", field).textContent = isLowered ? `= ${shortMark(now, worth)}` : "";
    field.className = isLate ? `field late ${late || input.value ? "plain" : "open"}` : `field ${toneOf(now, worth)}`;
    field.classList.toggle("unsaved", isEntryUnsaved(entry));
  });
  return field;
}

/** @param {Place} place @param {Parameters<typeof markField>[1]} target */
function markFields(place, target) {
  const entries = entriesAt(place);
  /** @param {Entry} entry */
  const holds = ({ row }) => !isOutdated(row, target.hash);
  // An outdated mark shows until a new one is given, and takes the place of the blank row that waits for it.
  const isMarked = entries.some((entry) => answers(entry.row, target.hash));
  const shown = entries.filter((entry) => meaning(entry.row) && (holds(entry) || !isMarked || !entry.row.points));
  const blank = entries.find((entry) => !meaning(entry.row)) ?? { place, slot: "0", row: {} };
  return (shown.length ? shown : [blank]).map((entry) => markField(entry, target));
}

/** @param {Position} at @param {() => void} redraw */
function fileChoice(at, redraw) {
  const entry = fileEntry(at);
  const options = at.team.problems[at.index].flatMap(({ choice }) => (choice ? [choice] : []));
  if (!options.length) return [];
  const choices = [...options, ["", say("undecided")]].map(([file, outcome]) => {
    const onchange = () => {
      change(entry, { use_file: file });
      redraw();
      marksPane.querySelector("input:checked")?.closest("label")?.control?.focus();
    };
    const radio = element("input", { type: "radio", name: "file", checked: file === (entry.row.use_file ?? ""), onchange });
    return element("label", {}, radio, element("span", {}, element("b", {}, file), " ", outcome));
  });
  return [element("fieldset", {}, element("legend", {}, say("whichFile")), ...choices)];
}

/** @param {Position} at */
function nearMisses(at) {
  const { misses = [], scores, hash } = versionAt(at);
  const { worth, items } = desk.problems[at.index];
  /** @param {Score[]} all */
  const points = (all) => sum(all.map((score, index) => tallyOf(score, items[index]?.worth ?? worth))).score ?? 0;
  const boxes = misses.map(([tries]) => element("input", { type: "checkbox", value: tries }));
  const tick = () => boxes.forEach((box) => { box.checked = accepting(at, box.value).length > 0; });
  const labels = boxes.map((box, bit) => {
    box.addEventListener("change", () => {
      /** @type {Entry} */
      const fresh = { place: { ...placeOf(at), choice: "near_miss" }, slot: freshSlot(), row: {} };
      if (box.checked) change(fresh, { near_miss: box.value, code_hash: hash });
      else accepting(at, box.value).forEach((entry) => change(entry, { near_miss: "", reason: "" }));
      tick();
    });
    const gain = element("b", {}, `+${markText(points(scores[1 << bit]) - points(scores[0]))}`);
    return element("label", {}, box, element("span", {}, misses[bit][1], " ", gain));
  });
  tick();
  return labels.length ? [element("fieldset", {}, element("legend", {}, say("accept")), ...labels)] : [];
}

/** @param {Team} team @param {number} most */
function lateFields(team, most) {
  if (team.late === undefined) return [];
  const tally = () => ({ ...teamTally(team), computed: teamTally(team).earned });
  const label = say(team.late ? "latePenalty" : "unknownTime");
  return markFields({ submission: team.name, item: LATE }, { label, worth: classWorth, most, hash: "", tally, late: team.late });
}

/** @param {Position} at @param {() => void} redraw Shows the problem again, after another file is chosen. */
function showMarks(at, redraw) {
  const [problem, place, { hash }] = [desk.problems[at.index], placeOf(at), versionAt(at)];
  const items = problem.items.flatMap(({ name, worth }, index) =>
    markFields({ ...place, item: name }, { label: name, worth, most: worth, hash, tally: () => problemTally(at).items[index] }));
  const label = say("wholeProblem", problem.name);
  const whole = markFields(place, { label, worth: problem.worth, most: mostOf(problem), hash, tally: () => problemTally(at) });
  const most = desk.problems.reduce((total, it) => total + mostOf(it), 0);
  const target = { label: say("wholeSubmission"), worth: classWorth, most, hash: at.team.hash, tally: () => teamTally(at.team).earned };
  const submission = desk.partial ? [] : [...markFields({ submission: at.team.name }, target), ...lateFields(at.team, most)];
  const totals = element("div", { className: "totals" }, ...whole, ...submission);
  marksPane.replaceChildren(...fileChoice(at, redraw), ...nearMisses(at), ...items, totals);
}

const refreshMarks = () => parts(".field", marksPane).forEach((field) => field.dispatchEvent(new Event("refresh")));

/** The boxes of the marks that wait. A total has one only if it has no items, or if its own mark is outdated. */
function waitingBoxes() {
  const own = parts(".field", marksPane).filter((field, at) => at === 0 || field.matches("#marks > *, .late") || !part(".old", field).hidden);
  return own.filter((field) => field.classList.contains("open")).map((field) => part("input", field));
}

