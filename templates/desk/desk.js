// The desk: one team's work on one problem, laid over the class. The page's address says which.

const deskView = part("#desk");
const evidencePane = part("#evidence");
const teamPicker = one("#team", HTMLSelectElement);
/** What is on the desk. Null while the class is shown. @type {Position | null} */
let position = null;
/** The work that has arrived, by team. @type {Map<string, Work>} */
const received = new Map();
const WORKS_KEPT = 20;

window.receiveWork = (work, markup) => {
  if (received.size >= WORKS_KEPT) received.delete([...received.keys()][0]);
  received.set(work.name, { ...work, markup });
};

/** @param {Team} team @returns {Promise<Work | undefined>} */
function workOf(team) {
  return new Promise((resolve) => {
    if (received.has(team.name)) return resolve(received.get(team.name));
    const done = () => { script.remove(); resolve(received.get(team.name)); };
    const script = element("script", { src: team.script, onload: done, onerror: done });
    document.head.append(script);
  });
}

/** @param {Position} at */
const addressOf = ({ team, index }) => `#${new URLSearchParams({ team: team.name, problem: desk.problems[index].name })}`;

/** The teams to move through: those that the grid shows, or all if this one is not among them. @param {Team} team */
function queueWith(team) {
  const listed = listedTeams();
  return listed.includes(team) ? listed : gridRows.map(teamOfRow);
}

/** Moves on the desk. It replaces the address, so that Back always leads to the class. @param {Position} at */
function go(at) {
  history.replaceState(history.state, "", addressOf(at));
  return route();
}

/** @param {number} step @param {boolean} [onlyWaiting] */
async function moveTeam(step, onlyWaiting = false) {
  if (!position) return;
  const { team, index } = position;
  const queue = queueWith(team);
  const at = queue.indexOf(team);
  const around = [...queue.slice(at + 1), ...queue.slice(0, at)];
  const next = onlyWaiting ? around.find((it) => waits(problemTally({ team: it, index }))) : queue[at + step];
  if (next) await go({ team: next, index });
  else part("#toast").replaceChildren(element("span", {}, say(onlyWaiting ? "noneWaits" : "noMoreTeams")));
}

/** @param {number} step */
function moveProblem(step) {
  const count = desk.problems.length;
  if (position) go({ ...position, index: (position.index + step + count) % count });
}

function leaveDesk() {
  if (history.state?.overClass) return history.back();
  history.replaceState(history.state, "", location.pathname);
  route();
}

/** The totals and the problems' tabs. @param {Position} at */
function refreshHead({ team, index }) {
  const total = desk.marking ? teamTally(team) : null;
  const changed = unsaved(team.name).map((edit) => edit.place.problem);
  part("#total").textContent = total ? `${shortMark(total, classWorth)} / ${markText(classWorth)}` : "";
  parts("#problems button").forEach((tab, at) => {
    const { name, worth } = desk.problems[at];
    tab.className = total ? toneOf(total.problems[at], worth) : "plain";
    tab.classList.toggle("unsaved", changed.includes(name));
    tab.setAttribute("aria-current", String(at === index));
    part("b", tab).textContent = total ? shortMark(total.problems[at], worth) : "";
  });
  refreshMarks();
}

/** @param {Position} at @param {Work | undefined} work */
function draw(at, work) {
  const { team, index } = at;
  const version = versionAt(at);
  const shown = work?.problems[index]?.[team.problems[index].indexOf(version)];
  const queue = queueWith(team);
  teamPicker.replaceChildren(...queue.map((it) => new Option(it.label, it.name, false, it === team)));
  part("#place").textContent = `${queue.indexOf(team) + 1} / ${queue.length}`;
  one("#student-page", HTMLAnchorElement).href = `${team.page}#p${index + 1}`;
  if (work && shown?.code === version.code) {
    showCode(at, shown.files, work.markup);
    evidencePane.innerHTML = work.markup[shown.evidence];
    linkLines(evidencePane, shown.files.map(([path]) => path));
    if (desk.marking) showMarks(at, () => draw(at, work));
  } else {
    for (const pane of [part("#files"), marksPane, evidencePane]) pane.replaceChildren();
    codePane.replaceChildren(element("p", { className: "empty" }, say(work ? "regraded" : "unreadable", team.script)));
  }
  refreshHead(at);
}

/** @param {string | null} name */
function revealCase(name) {
  const card = parts(".card", evidencePane).find((it) => it.querySelector("b")?.textContent === name);
  card?.setAttribute("open", "");
  card?.scrollIntoView({ block: "nearest" });
}

const classTitle = document.title;

/** Shows what the address names. */
async function route() {
  const [address, last] = [location.hash, position];
  const asked = new URLSearchParams(address.slice(1));
  const team = teamsByName.get(asked.get("team") ?? "");
  const index = Math.max(desk.problems.findIndex((it) => it.name === asked.get("problem")), 0);
  const work = team && (await workOf(team));
  if (location.hash !== address) return;
  position = team && desk.problems.length ? { team, index } : null;
  deskView.hidden = !position;
  part("main").inert = !!position;
  document.title = position ? `${position.team.label} · ${desk.problems[index].name} · cotejo` : classTitle;
  if (!position) {
    if (last && history.state?.grid && addressOf(last) !== openedAt) focusCell(last);
    else if (last) openedBy?.focus({ preventScroll: true });
    return;
  }
  if (!last) openedAt = addressOf(position);
  draw(position, work);
  codePane.scrollTop = marksPane.scrollTop = evidencePane.scrollTop = 0;
  codePane.focus();
  part("#problems [aria-current=true]").scrollIntoView({ block: "nearest", inline: "nearest" });
  revealCase(asked.get("case"));
}

/** The link that opened the desk, and where it led. @type {HTMLElement | null} */
let openedBy = null;
let openedAt = "";

/** Opens a link to the desk in a history entry that knows the class's view, so that a reload keeps the order. @param {MouseEvent} event */
function openLink(event) {
  const link = event.target instanceof Element && event.target.closest("a[href^='#team=']");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  openedBy = link;
  history.pushState({ ...history.state, overClass: true }, "", link.hash);
  route();
}

const focusMarks = () => (waitingBoxes()[0] ?? marksPane.querySelector(".field input"))?.focus();

/** Enter ends a comment on a line. In the form it goes to the next mark that waits, here or in a later team. @param {HTMLElement} box */
async function finish(box) {
  if (box.ariaInvalid === "true") return;
  if (codePane.contains(box)) return codePane.focus({ preventScroll: true });
  const next = waitingBoxes().find((it) => box.compareDocumentPosition(it) & Node.DOCUMENT_POSITION_FOLLOWING);
  if (next) return next.focus();
  const before = position;
  await moveTeam(1, true);
  if (position !== before) focusMarks();
}

/** The keys of the desk, outside its boxes. @type {Record<string, () => unknown>} */
const KEYS = {
  n: () => moveTeam(1),
  p: () => moveTeam(-1),
  ArrowRight: () => moveTeam(1),
  ArrowLeft: () => moveTeam(-1),
  w: () => moveTeam(1, true),
  e: () => moveProblem(1),
  E: () => moveProblem(-1),
  ArrowDown: () => moveLine(1),
  ArrowUp: () => moveLine(-1),
  c: () => { moveLine(0); if (position) commentOn(position, currentLine()); },
  m: focusMarks,
  g: leaveDesk,
  "?": () => one("#keys", HTMLDialogElement).showModal(),
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target } = event;
  const hasCommand = event.ctrlKey || event.metaKey;
  if (hasCommand && key === "s" && desk.marking) {
    event.preventDefault();
    return save();
  }
  if (!position || hasCommand || event.altKey || event.isComposing || !(target instanceof HTMLElement)) return;
  if (target.closest("dialog")) return;
  const isBox = target.matches("textarea, .field input");
  const takesKey = isBox || target === teamPicker || (target.matches("[type=radio]") && key.startsWith("Arrow"));
  if (key === "Escape") codePane.focus({ preventScroll: true });
  else if (isBox && key === "Enter" && !event.shiftKey) finish(target);
  else if (!takesKey && Object.hasOwn(KEYS, key)) KEYS[key]();
  else return;
  event.preventDefault();
}

/** @param {string | null} submission The one whose marks changed, or null for any. */
function refresh(submission) {
  for (const name of submission === null ? edits.keys() : [submission]) {
    const team = teamsByName.get(name);
    if (team) refreshRow(team);
  }
  if (submission === null) parts(".note", codePane).forEach((note) => note.classList.remove("unsaved"));
  if (position) refreshHead(position);
  refreshSaving();
}

function start() {
  if (desk.marking) {
    loadEdits();
    startSaving();
    refresh(null);
    document.addEventListener("marked", (event) => refresh(/** @type {CustomEvent} */ (event).detail));
    addEventListener("storage", (event) => {
      if (!followTab(event)) return;
      refresh(null);
      if (position) draw(position, received.get(position.team.name));
    });
  }
  startGrid();
  document.addEventListener("click", openLink);
  document.addEventListener("keydown", onKey);
  addEventListener("popstate", route);
  for (const button of parts("[data-key]")) button.addEventListener("click", () => KEYS[button.dataset.key ?? ""]());
  parts("#problems button").forEach((tab, index) => tab.addEventListener("click", () => position && go({ ...position, index })));
  teamPicker.addEventListener("change", () => {
    const team = teamsByName.get(teamPicker.value);
    if (team && position) go({ ...position, team });
  });
  // On the press, because leaving an empty comment closes it and moves the lines before the release.
  codePane.addEventListener("mousedown", (event) => {
    const { target, clientX, button } = event;
    const line = target instanceof Element && !target.closest(".note") && target.closest("li");
    if (!line || !position || button !== 0) return;
    if (clientX > line.getBoundingClientRect().left + parseFloat(getComputedStyle(line).paddingLeft)) return selectLine(line);
    event.preventDefault();
    commentOn(position, line);
  });
  evidencePane.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLElement && target.matches(".cases button")) revealCase(target.textContent);
  });
  route();
}

start();
