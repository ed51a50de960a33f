// A box for a comment, which offers the comments that were written before.

const SUGGESTIONS = 6;

/**
 * The earlier comments with every word of `typed`: first those on the same item, then on the same problem, then the commonest.
 * @param {Entry[]} entries @param {Place} place @param {string} typed
 */
function earlierComments(entries, place, typed) {
  /** @type {Map<string, {text: string, uses: number, nearness: number, points: string}>} */
  const found = new Map();
  for (const { place: other, row } of entries) {
    const text = row.reason?.trim();
    if (!text || text === typed.trim()) continue;
    const sameProblem = (other.problem ?? "") === (place.problem ?? "");
    const sameItem = (other.item ?? "") === (place.item ?? "") && !other.code_line === !place.code_line;
    const nearness = Number(sameProblem) + 2 * Number(sameItem);
    const comment = found.get(text) ?? { text, uses: 0, nearness, points: "" };
    const points = (sameProblem && sameItem && row.points) || comment.points;
    found.set(text, { text, uses: comment.uses + 1, nearness: Math.max(nearness, comment.nearness), points });
  }
  const words = fold(typed).split(/\s+/);
  const matching = [...found.values()].filter(({ text }) => words.every((word) => fold(text).includes(word)));
  return matching.sort((a, b) => b.nearness - a.nearness || b.uses - a.uses).slice(0, SUGGESTIONS);
}

/**
 * @param {Entry} entry
 * @param {string} label
 * @param {(text: string, points?: string) => void} write Takes each change, and the mark that went with a reused comment.
 */
function commentBox(entry, label, write) {
  const box = element("textarea", { rows: 1, value: entry.row.reason ?? "", placeholder: label, ariaLabel: label });
  const list = element("div", { className: "suggestions", role: "listbox", ariaLabel: say("earlier") });
  // The wrapper holds an unseen copy of the text, which makes the box as tall as it needs.
  const growing = element("div", { className: "growing" }, box);
  growing.dataset.text = box.value;
  /** @type {Entry[]} */
  let others = [];
  let chosen = -1;

  /** @param {string} [points] */
  const changed = (points) => {
    growing.dataset.text = box.value;
    write(box.value.trim(), points);
  };
  const suggest = () => {
    chosen = -1;
    list.replaceChildren(...earlierComments(others, entry.place, box.value).map(({ text, uses, points }) => {
      const note = element("small", {}, points ? `${decimal(points)} · ×${uses}` : `×${uses}`);
      const onclick = () => {
        box.value = text;
        changed(points);
        list.replaceChildren();
      };
      return element("div", { role: "option", onclick }, element("span", {}, text), note);
    }));
    if (list.childElementCount) list.scrollIntoView({ block: "nearest" });
  };
  box.addEventListener("focus", () => {
    others = allEntries().filter((it) => it.row.reason && entryKey(it) !== entryKey(entry));
    if (!box.value) suggest();
  });
  box.addEventListener("input", () => { changed(); suggest(); });
  box.addEventListener("blur", () => list.replaceChildren());
  // The box keeps the focus, or the list would close before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  box.addEventListener("keydown", (event) => {
    const options = parts("[role=option]", list);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && options.length && (step > 0 || chosen >= 0)) {
      chosen = Math.min(chosen + step, options.length - 1);
      options.forEach((option, at) => option.setAttribute("aria-selected", String(at === chosen)));
    } else if (event.key === "Enter" && options[chosen]) {
      options[chosen].click();
      event.stopPropagation();
    } else {
      return;
    }
    event.preventDefault();
  });
  return element("div", { className: "comment" }, growing, list);
}

