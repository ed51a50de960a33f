// An assistant reads and marks a small class, saves, and grades again with the saved file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { address, click, cotejo, downloads, fill, folder, load, onClass, onDesk, texts, until, visit } from "./visit.js";

const COMMENT = '=<img src=x onerror="document.title=1">; no, "así" no';

/** @param {string[]} flags */
const grade = (...flags) => execFileSync(cotejo, ["grade", "class", "--html", "site", "--json", "r.json", ...flags], { cwd: folder, encoding: "utf8" });

const savedName = () => readdirSync(downloads).find((it) => it.endsWith(".csv") && statSync(join(downloads, it)).size);

await visit(async (page) => {
  const { keyboard } = page;
  const total = async () => (await texts(page, "#total"))[0].replace(",", ".");
  const totals = async () => (await texts(page, "#grid tbody .sum")).map((it) => it.replace(",", ".").replace("*", ""));
  const unsavedCount = async () => Number((await texts(page, "main .saving output"))[0].replace(/\D/g, ""));
  grade();
  await page.goto(address("site/index.html"));

  // The teacher sees the hidden case, and the stack trace leads to its line.
  await click(page, "#grid a[href='#team=ana&problem=sum']");
  await onDesk(page, "ana", "sum");
  assert.match((await texts(page, "#evidence"))[0], /7654000/);
  assert.deepEqual(await texts(page, "#code h3"), ["sum.py", "helper.py"]);
  await click(page, "#evidence pre button.link:last-of-type");
  assert.deepEqual(await texts(page, "#code .current"), ["assert a < 1000  # </script><b>"]);
  await keyboard.press("c");
  await keyboard.type(COMMENT);
  await keyboard.press("Enter");

  // Totals follow the typing, and a mistake leaves no part of itself.
  assert.equal(await total(), "3? / 10");
  await keyboard.press("m");
  await keyboard.type("35");
  assert.equal(await total(), "3? / 10");
  await fill(page, "#marks .field:nth-child(2) input", "2,5");
  assert.equal(await total(), "5.5 / 10");
  await keyboard.press("Tab");
  await keyboard.type("Not balanced");

  // Enter leads to the next team that waits, where an earlier comment brings its mark.
  await keyboard.press("Enter");
  await onDesk(page, "beto", "sum");
  await until(() => page.evaluate(() => document.activeElement?.matches(".field input")));
  await keyboard.press("Tab");
  await keyboard.type("bal");
  await keyboard.press("ArrowDown");
  await keyboard.press("Enter");
  assert.equal(await total(), "2.5 / 10");
  await click(page, "#marks [type=checkbox]");
  assert.equal(await total(), "8.5 / 10");
  await fill(page, ".totals .field:last-child input", "-20%");
  assert.equal(await total(), "6.8 / 10");

  await keyboard.press("Escape");
  await keyboard.press("n");
  await onDesk(page, "caro", "sum");
  await click(page, "#marks label:nth-of-type(2) [type=radio]");
  assert.deepEqual([await texts(page, "#code h3"), await total()], [["b/sum.py"], "3? / 10"]);
  await fill(page, "#marks > .field:nth-of-type(2) input", "75%");
  await keyboard.press("Escape");
  await keyboard.press("g");
  await onClass(page);

  // The work survives a reload, and stays out of a copy of the folder.
  const marked = ["5.5", "6.8", "6"];
  cpSync(join(folder, "site"), join(folder, "copy"), { recursive: true });
  await page.goto(address("copy/index.html"));
  assert.deepEqual([await totals(), await unsavedCount()], [["3?", "?", "?"], 0]);
  await page.goto(address("site/index.html"));
  assert.deepEqual([await totals(), await unsavedCount()], [marked, 7]);

  // A second tab shares the work, and neither overwrites the other's.
  const tab = await page.browser().newPage();
  await tab.goto(`${address("site/index.html")}#team=beto&problem=sum`);
  await onDesk(tab, "beto", "sum");
  await click(tab, ".totals textarea");
  await tab.keyboard.type("From another tab");
  await until(async () => (await unsavedCount()) === 8);
  await tab.close();
  await page.bringToFront();

  await click(page, "main .saving button");
  const file = join(downloads, await until(savedName));
  assert.equal(await unsavedCount(), 0);

  // cotejo agrees with the page, and the comment reaches its student as text.
  grade("--marks", file);
  /** @type {{submissions: {score: number, pending: number}[]}} */
  const { submissions } = JSON.parse(readFileSync(join(folder, "r.json"), "utf8"));
  assert.deepEqual(submissions.map((it) => [String(it.score), it.pending]), marked.map((it) => [it, 0]));
  await load(page);
  assert.deepEqual([await totals(), await texts(page, "#aside"), await page.evaluate(() => localStorage.length)], [marked, [], 0]);
  await load(page, () => click(page, "#grid .sum a"));
  assert.deepEqual(await texts(page, ".code li:nth-child(2) .note"), [COMMENT]);
  assert.doesNotMatch(await page.content(), /7654/);

  // When the code changes, its saved mark waits again, and unsaved work on it is set aside.
  await page.goto(`${address("site/index.html")}#team=ana&problem=sum`);
  await onDesk(page, "ana", "sum");
  assert.deepEqual([await texts(page, "#code textarea"), await total()], [[COMMENT], "5.5 / 10"]);
  await fill(page, ".totals .field:first-child input", "9");
  writeFileSync(join(folder, "class/ana/helper.py"), "def add(a, b):\n    return a + b\n");
  grade("--marks", file);
  await load(page);
  await onDesk(page, "ana", "sum");
  assert.equal(await total(), "6? / 10");
  assert.match((await texts(page, "#aside b"))[0], /\(1\)/);
  await click(page, ".old:not([hidden]) button");
  assert.equal(await total(), "8.5 / 10");
});
