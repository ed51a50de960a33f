// Saves the work as a marks file, and says what is not saved yet.

/** The time is in the name, so that the newest of several downloads is plain to see. @param {string} name @param {Row[]} rows */
function download(name, rows) {
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  const time = local.toISOString().slice(0, 19).replace("T", "-").replaceAll(":", "");
  const href = URL.createObjectURL(new Blob([marksFile(rows)], { type: "text/csv" }));
  element("a", { href, download: `${name}-${time}.csv` }).click();
  return `${name}-${time}.csv`;
}

function save() {
  // A blank row stays: it lists what waits, and takes back what the results hold. It may name no line.
  const rows = allEntries().map(({ row }) => (meaning(row) ? row : { ...row, code_line: "" }));
  const file = download(say("fileName"), rows);
  noteSaved();
  const toast = part("#toast");
  toast.replaceChildren(element("span", {}, say(desk.partial ? "savedPart" : "saved", file)));
  document.dispatchEvent(new CustomEvent("marked"));
}

function refreshSaving() {
  const count = unsaved().length;
  for (const status of parts(".saving output")) {
    status.textContent = count ? say("unsaved", count) : edits.size ? say("allSaved") : "";
    status.classList.toggle("unsaved", count > 0);
  }
  parts(".no-storage").forEach((warning) => { warning.hidden = storageWorks; });
  part("#edited").hidden = !edits.size;
  part("#aside").hidden = !setAside.size;
  part("#aside b").textContent = say("aside", setAside.size);
}

function startSaving() {
  for (const saving of parts(".saving")) {
    saving.hidden = false;
    part("button", saving).addEventListener("click", save);
  }
  const rows = [...setAside.values()].map((edit) => edit.row);
  part("#aside ul").append(...rows.map((row) => {
    const cells = [row.submission, row.problem, row.item, row.code_line, decimal(row.points ?? ""), row.reason, row.use_file, row.near_miss];
    return element("li", {}, cells.filter(Boolean).join(" · "));
  }));
  part("#download-aside").addEventListener("click", () => download(say("asideName"), rows));
  part("#discard-aside").addEventListener("click", () => {
    if (confirm(say("discard"))) discardSetAside();
    refreshSaving();
  });
  addEventListener("beforeunload", (event) => {
    if (!storageWorks && unsaved().length) event.preventDefault();
  });
  refreshSaving();
}

