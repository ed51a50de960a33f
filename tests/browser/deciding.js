// A teacher settles lateness and marks on changed code, beside a member's own mark. cotejo must agree with each total.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { address, click, cotejo, downloads, fill, folder, load, onDesk, texts, until, visit } from "./visit.js";

/** Runs cotejo, and gives each student's total. @param {string[]} words */
function totalsOf(...words) {
  execFileSync(cotejo, [...words, "--roster", "roster.csv", "--csv", "book.csv"], { cwd: folder });
  const [header, ...rows] = readFileSync(join(folder, "book.csv"), "utf8").trim().split("\n").map((row) => row.split(","));
  return rows.map((row) => row[header.indexOf("total")]);
}

await visit(async (page) => {
  const total = async () => (await texts(page, "#total"))[0];
  /** @param {string} team */
  const open = async (team) => {
    await page.select("#team", team);
    await onDesk(page, team, "sum");
  };
  assert.deepEqual(totalsOf("grade", "class", "--marks", "marks.csv", "--html", "site", "--json", "r.json"), ["0.8", "7.2", "0", ""]);
  await page.goto(`${address("site/index.html")}#team=ana&problem=sum`);
  await onDesk(page, "ana", "sum");

  // The deadline counts, and one member's mark does not. A penalty outlives the rewriting of its reason.
  assert.equal(await total(), "7.2 / 10");
  await fill(page, "#code li:nth-child(1) textarea", "Global state");
  await click(page, "#code li:nth-child(2) .note button");
  assert.equal(await total(), "7.2 / 10");
  await fill(page, ".late input", "2");
  assert.equal(await total(), "7.2 / 10");
  await fill(page, ".late input", "0");
  assert.equal(await total(), "9 / 10");

  // A near miss and a comment that were given to other code are given again, and outlast a reload.
  await open("beto");
  await click(page, "#marks [type=checkbox]");
  await click(page, ".old:not([hidden]) button");
  assert.equal(await total(), "? / 10");
  await fill(page, ".late input", "-50%");
  await load(page);
  await onDesk(page, "beto", "sum");
  assert.equal(await total(), "5 / 10");

  // Neither a penalty of unknown age nor a typing mistake ends the wait for a new mark.
  await open("caro");
  assert.equal(await total(), "? / 10");
  await fill(page, ".field input", "35");
  assert.equal(await total(), "? / 10");
  await click(page, ".old:not([hidden]) button");
  assert.equal(await total(), "6 / 10");

  await click(page, "#desk .saving button");
  const file = join(downloads, await until(() => readdirSync(downloads).find((it) => it.endsWith(".csv") && statSync(join(downloads, it)).size)));
  for (const command of [["report", "r.json"], ["grade", "class"]]) {
    assert.deepEqual(totalsOf(...command, "--marks", file, "--html", "site"), ["1", "9", "5", "6"]);
    const pages = readdirSync(join(folder, "site/students")).map((it) => readFileSync(join(folder, "site/students", it), "utf8")).join();
    assert.deepEqual(["Global state", "Tidy", "Wrong of me", "explain it"].map((it) => pages.includes(it)), [true, true, false, false]);
  }
  await load(page);
  assert.equal(await page.evaluate(() => localStorage.length), 0);
});
