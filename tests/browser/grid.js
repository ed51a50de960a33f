// The grid of a large class: sorting, searching, the keyboard, and coming back to it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { address, click, fill, folder, load, onClass, onDesk, texts, visit } from "./visit.js";

/** @type {{byName: string[], rising: string[], falling: string[], searches: [string, string[]][]}} */
const expected = JSON.parse(readFileSync(join(folder, "expected.json"), "utf8"));

await visit(async (page) => {
  const names = () => texts(page, "#grid tbody th a");
  const scrolled = () => page.evaluate(() => [document.querySelector(".scroll")?.scrollTop ?? 0, scrollY].map(Math.round));
  await page.goto(address("site/index.html"));
  assert.deepEqual(await names(), expected.byName);
  for (const [text, found] of expected.searches) {
    await fill(page, "#search", text);
    assert.deepEqual(await names(), found, text);
  }
  await fill(page, "#search", "");
  for (const order of [expected.rising, expected.falling]) {
    await click(page, "#grid thead th:nth-child(2) button");
    assert.deepEqual(await names(), order);
  }

  await fill(page, "#search", "WA");
  const listed = await names();
  await page.focus("#grid tbody tr:not([hidden]) td:nth-child(4) a");
  for (let step = 0; step < 45; step += 1) await page.keyboard.press("ArrowDown");
  for (let step = 0; step < 20; step += 1) await page.keyboard.press("ArrowUp");
  const isUncovered = await page.evaluate(() => {
    const { x, y } = document.activeElement?.getBoundingClientRect() ?? new DOMRect();
    return document.activeElement?.contains(document.elementFromPoint(x + 3, y + 3));
  });
  assert.ok(isUncovered, "the focus is under the headings");

  const left = await scrolled();
  assert.ok(left[0] > 0);
  await page.keyboard.press("Enter");
  await onDesk(page, listed[25], "ejercicio2");
  await load(page);
  await onDesk(page, listed[25], "ejercicio2");
  await page.keyboard.press("n");
  await onDesk(page, listed[26], "ejercicio2");
  await page.keyboard.press("ArrowLeft");
  await onDesk(page, listed[25], "ejercicio2");
  await page.evaluate(() => history.back());
  await onClass(page);
  assert.deepEqual([await names(), await scrolled()], [listed, left]);
});
