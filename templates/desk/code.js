// The code on the desk: its files, the comments on its lines, and the links to them from the evidence.

const codePane = part("#code");

/** @param {string} path */
const nameOf = (path) => path.split("/").at(-1) ?? path;

/** The line that the keyboard is on. */
const currentLine = () => /** @type {HTMLElement | null} */ (codePane.querySelector("li.current"));

/** @param {Element} line */
function selectLine(line) {
  currentLine()?.classList.remove("current");
  line.classList.add("current");
}

/** @param {Element | undefined} line @param {ScrollLogicalPosition} block */
function goToLine(line, block) {
  if (!line) return;
  selectLine(line);
  line.scrollIntoView({ block });
}

/** Moves the current line, starting from what is in view. @param {number} step */
function moveLine(step) {
  const [lines, view, line] = [parts("li", codePane), codePane.getBoundingClientRect(), currentLine()];
  /** @param {Element} it */
  const isInView = (it) => it.getBoundingClientRect().bottom > view.top + 40 && it.getBoundingClientRect().top < view.bottom;
  goToLine(line && isInView(line) ? lines[lines.indexOf(line) + step] : lines.find(isInView), "nearest");
}

/** @param {string} path @param {number} number */
function lineAt(path, number) {
  // A comment still holds after its file moves to another folder.
  const files = parts("ol", codePane);
  const file = files.find((it) => it.dataset.path === path) ?? files.find((it) => nameOf(it.dataset.path ?? "") === nameOf(path));
  return file?.children[number - 1];
}

/** @param {Entry} entry @param {string} hash */
function lineComment(entry, hash) {
  const note = fromTemplate("line-comment");
  /** @param {string} reason */
  const write = (reason) => {
    change(entry, { reason, code_hash: isOutdated(entry.row, hash) ? entry.row.code_hash : hash });
    note.classList.toggle("unsaved", isEntryUnsaved(entry));
  };
  note.prepend(element("b", {}, decimal(entry.row.points ?? "")), commentBox(entry, say("lineComment"), write));
  note.classList.toggle("unsaved", isEntryUnsaved(entry));
  const box = one("textarea", HTMLTextAreaElement, note);
  box.addEventListener("blur", () => {
    if (!box.value.trim() && !entry.row.points && document.hasFocus()) queueMicrotask(() => note.remove());
  });
  part("button", note).addEventListener("click", () => {
    change(entry, { reason: "", points: "" });
    codePane.focus();
    note.remove();
  });
  return note;
}

/** Opens the comment on `line`, or a new one. @param {Position} at @param {Element | null} line */
function commentOn(at, line) {
  if (!line?.parentElement || !desk.marking) return;
  goToLine(line, "nearest");
  if (!line.querySelector("textarea")) {
    const code_line = `${line.parentElement.dataset.path}:${[...line.parentElement.children].indexOf(line) + 1}`;
    line.append(lineComment({ place: { ...placeOf(at), code_line }, slot: freshSlot(), row: {} }, versionAt(at).hash));
  }
  part("textarea", line).focus();
}

/** @param {Position} at @param {[string, number][]} files @param {string[]} markup */
function showCode(at, files, markup) {
  const sections = files.map(([path, listing]) => {
    const lines = element("ol", { className: "code", innerHTML: markup[listing] });
    lines.dataset.path = path;
    return element("section", {}, element("h3", {}, path), lines);
  });
  const { code, choice, hash } = versionAt(at);
  const absent = code || choice ? "noCode" : at.team.problems[at.index].length > 1 ? "chooseFile" : "noProgram";
  codePane.replaceChildren(...(files.length ? sections : [element("p", { className: "empty" }, say(absent))]));
  part("#files").replaceChildren(...files.map(([path], index) => {
    const onclick = () => sections[index].scrollIntoView();
    const length = element("small", {}, String(part("ol", sections[index]).childElementCount));
    return element("button", { title: path, onclick }, nameOf(path), " ", length);
  }));

  const adrift = [];
  for (const entry of entriesOf(at.team.name)) {
    const [, path, number] = /^(.*):(\d+)$/.exec(entry.place.code_line ?? "") ?? [];
    if (!path || entry.place.only_for || entry.place.problem !== placeOf(at).problem || !meaning(entry.row)) continue;
    const line = !isOutdated(entry.row, hash) && lineAt(path, Number(number));
    const where = say(isOutdated(entry.row, hash) ? "onOldCode" : "onLine", `${path}:${number}`);
    if (line) line.append(lineComment(entry, hash));
    else adrift.push(element("div", { className: "adrift" }, where, lineComment(entry, hash)));
  }
  codePane.prepend(...adrift);
}

/**
 * Turns each mention of a line in the evidence into a link, and flags the line of a failure.
 * Compilers, sanitizers and Java write `heap.h:12`, and Python `heap.py", line 12`.
 * @param {HTMLElement} evidence @param {string[]} paths
 */
function linkLines(evidence, paths) {
  if (!paths.length) return;
  const names = paths.map((path) => nameOf(path).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const mention = new RegExp(`(?<![\\p{L}\\p{N}_.-])(${names.join("|")})(?::|", line )(\\d+)`, "gu");
  const walker = document.createTreeWalker(evidence, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  for (const text of texts) {
    for (const match of [...text.data.matchAll(mention)].reverse()) {
      const written = text.data.slice(0, match.index + match[1].length);
      const namesakes = paths.filter((path) => nameOf(path) === match[1]).sort((a, b) => b.length - a.length);
      const line = lineAt(namesakes.find((path) => written.endsWith(path)) ?? namesakes[0], Number(match[2]));
      if (!line) continue;
      if (text.parentElement?.closest(".card.bad")) line.classList.add("flagged");
      const words = text.splitText(match.index);
      words.splitText(match[0].length);
      const onclick = () => { goToLine(line, "center"); codePane.focus(); };
      words.replaceWith(element("button", { className: "link", onclick }, match[0]));
    }
  }
}

