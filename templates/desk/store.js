// The work done on this page. It lies over the rows that came with the results, until a regrade brings it in.
//
// Each edit has its own key in the browser's storage, so two tabs never overwrite each other's work. Some browsers give
// all files one storage, so the keys start with the page's path. Another class may be graded into the same folder, so
// an edit applies only to the code that it was made on. Any other is set aside, and never deleted unasked.

const STORE = `cotejo ${location.pathname} `;
/** By submission and then by `entryKey`. @type {Map<string, Map<string, Edit>>} */
const edits = new Map();
/** The edits that do not fit these results, by `entryKey`. @type {Map<string, Edit>} */
const setAside = new Map();
let storageWorks = true;

/** @param {string} key @param {Edit | null} edit */
function persist(key, edit) {
  try {
    if (edit) localStorage.setItem(STORE + key, JSON.stringify(edit));
    else localStorage.removeItem(STORE + key);
  } catch {
    storageWorks = false;
  }
}

/** @param {Edit} edit */
function hold(edit) {
  const { submission } = edit.place;
  edits.set(submission, (edits.get(submission) ?? new Map()).set(entryKey(edit), edit));
}

/** @param {Team} team */
const digestsOf = (team) => team.problems.flat().map((version) => version.code).filter(Boolean);

/** Whether these results have the team, the problem, the item and the code that `edit` was made on. @param {Edit} edit */
function fits({ place, code }) {
  const team = teamsByName.get(place.submission);
  const problem = desk.problems.find((it) => it.name === place.problem);
  if (!team || (place.problem ? !problem : desk.partial)) return false;
  if (problem && place.item && !problem.items.some((item) => item.name === place.item)) return false;
  const digests = digestsOf(team);
  return code.length ? code.some((digest) => digests.includes(digest)) : !digests.length;
}

const freshSlot = () => `new ${Date.now()} ${Math.random().toString(36).slice(2)}`;

/** Takes up a stored edit, given what the results say now. @param {string} key @param {Edit} edit */
function resume(key, edit) {
  const entries = [...(given.get(edit.place.submission)?.values() ?? [])];
  const here = entries.filter((it) => placeKey(it.place) === placeKey(edit.place) && meaning(it.row));
  const said = meaning(edit.row);
  const replaced = here.find((it) => edit.known.includes(meaning(it.row)));
  const isInResults = said ? here.some((it) => meaning(it.row) === said) : !replaced && fits(edit);
  if (isInResults) return persist(key, null);
  // Comments on a line stand side by side, but a mark that somebody else gave meanwhile is not overwritten.
  const isTaken = !replaced && here.some((it) => it.slot === edit.slot);
  if (!fits(edit) || (isTaken && !edit.place.code_line)) {
    // It moves to a key of its own, where a new edit of the same place cannot overwrite it.
    const apart = key.startsWith("aside") ? key : `aside ${freshSlot()}`;
    persist(apart, edit);
    if (apart !== key && storageWorks) persist(key, null);
    return void setAside.set(apart, edit);
  }
  const moved = { ...edit, slot: replaced?.slot ?? (isTaken ? freshSlot() : edit.slot) };
  if (entryKey(moved) !== key) {
    if (edits.get(edit.place.submission)?.has(entryKey(moved))) return void setAside.set(key, edit);
    persist(entryKey(moved), moved);
    if (storageWorks) persist(key, null);
  }
  hold(moved);
}

function loadEdits() {
  try {
    // Sorted, so that the edits in use come before those that were set aside.
    for (const key of Object.keys(localStorage).filter((it) => it.startsWith(STORE)).sort()) {
      resume(key.slice(STORE.length), JSON.parse(localStorage[key]));
    }
  } catch {
    storageWorks = false;
  }
}

/** Follows an edit that another tab made. Returns whether it was one. @param {StorageEvent} event */
function followTab({ key, newValue, oldValue }) {
  if (!key?.startsWith(`${STORE}[`)) return false;
  /** @type {Edit} */
  const edit = JSON.parse(newValue ?? oldValue ?? "");
  if (newValue && fits(edit)) hold(edit);
  else edits.get(edit.place.submission)?.delete(entryKey(edit));
  return true;
}

/** A submission's entries as they stand. @param {string} submission @returns {Entry[]} */
const entriesOf = (submission) => [...new Map([...(given.get(submission) ?? []), ...(edits.get(submission) ?? [])]).values()];

const allEntries = () => [...new Set([...teamsByName.keys(), ...given.keys()])].flatMap(entriesOf);

/** @param {Place} place */
const entriesAt = (place) => entriesOf(place.submission).filter((it) => placeKey(it.place) === placeKey(place));

/** Changes some cells of an entry. @param {Entry} entry @param {Row} cells */
function change(entry, cells) {
  const [key, { submission, problem, item, code_line }] = [entryKey(entry), entry.place];
  const before = given.get(submission)?.get(key)?.row;
  const earlier = edits.get(submission)?.get(key);
  /** @type {Row} */
  const row = { ...entry.row, ...earlier?.row, submission, problem, item, code_line, ...cells };
  const team = teamsByName.get(submission);
  const own = team?.problems[desk.problems.findIndex((it) => it.name === problem)]?.map((it) => it.code).filter(Boolean);
  const code = own?.length ? own : team ? digestsOf(team) : [];
  const edit = { place: entry.place, slot: entry.slot, row, code, known: earlier?.known ?? [meaning(before)] };
  hold(edit);
  persist(key, edit);
  document.dispatchEvent(new CustomEvent("marked", { detail: submission }));
}

/** @param {Edit} edit */
const isUnsaved = (edit) => meaning(edit.row) !== edit.known.at(-1);

/** @param {Entry} entry */
function isEntryUnsaved(entry) {
  const edit = edits.get(entry.place.submission)?.get(entryKey(entry));
  return !!edit && isUnsaved(edit);
}

/** The edits that are in no saved file, of one submission or of all. @param {string} [submission] */
function unsaved(submission) {
  const teams = submission === undefined ? [...edits.values()] : [edits.get(submission) ?? new Map()];
  return /** @type {Edit[]} */ (teams.flatMap((team) => [...team.values()])).filter(isUnsaved);
}

function noteSaved() {
  for (const edit of unsaved()) {
    edit.known.push(meaning(edit.row));
    persist(entryKey(edit), edit);
  }
}

function discardSetAside() {
  for (const key of setAside.keys()) persist(key, null);
  setAside.clear();
}

