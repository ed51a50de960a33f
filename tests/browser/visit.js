// Opens a folder of pages from disk in a real browser, with a person's keys and clicks.
// `tests/it/report/browser.rs` runs each script here as `node SCRIPT BROWSER FOLDER COTEJO`.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

/** @typedef {import("puppeteer-core").Page} Page */

export const [executablePath, folder, cotejo] = process.argv.slice(2);
export const downloads = join(folder, "downloads");
export const isFirefox = executablePath.includes("firefox");

/** @param {string} path */
export const address = (path) => pathToFileURL(join(folder, path)).href;

/** Runs `steps` on a new tab. An error in the page fails them. @param {(page: Page) => Promise<void>} steps */
export async function visit(steps) {
  mkdirSync(downloads, { recursive: true });
  const browser = await puppeteer.launch({
    executablePath,
    timeout: 180_000,
    defaultViewport: { width: 1360, height: 820 },
    ...(isFirefox
      ? { browser: "firefox", extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": downloads } }
      : {
          args: ["--disable-gpu", "--disable-quic", "--disable-component-update", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
          downloadBehavior: { policy: "allow", downloadPath: downloads },
        }),
  });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    /** @type {unknown[]} */
    const errors = [];
    page.on("pageerror", (error) => { console.error(error); errors.push(error); });
    await steps(page);
    if (errors.length) throw errors[0];
  } finally {
    await browser.close();
  }
}

// These helpers hold no handle to an element: in Firefox, Puppeteer's handles outlive a reload and then fail.

/** The text, or the value, of each element in view that matches. @param {Page} page @param {string} selector */
export const texts = (page, selector) =>
  page.evaluate((selector) => {
    const shown = [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
    return shown.map((it) => (it instanceof HTMLTextAreaElement ? it.value : (it.textContent ?? "").trim()));
  }, selector);

/** Clicks the middle of an element with the mouse. @param {Page} page @param {string} selector */
export async function click(page, selector) {
  const [x, y] = await page.evaluate((selector) => {
    const found = document.querySelector(selector);
    if (!found) throw new Error(`the page has no ${selector}`);
    found.scrollIntoView({ block: "nearest", inline: "nearest" });
    const { x, y, width, height } = found.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  }, selector);
  await page.mouse.click(x, y);
}

/**
 * Waits until `ask` gives something. Puppeteer's own waits use `eval`, which the pages forbid in Firefox.
 * @template T @param {() => T | Promise<T>} ask @returns {Promise<NonNullable<T>>}
 */
export async function until(ask) {
  for (let tries = 0; tries < 600; tries += 1) {
    const answer = await ask();
    if (answer) return answer;
    await sleep(100);
  }
  throw new Error(`waited in vain for ${ask}`);
}

/**
 * Does what leads to another document, and waits for it. Puppeteer would take a change of the history's state for that.
 * @param {Page} page @param {() => Promise<unknown>} [action] By default, a reload.
 */
export async function load(page, action = () => page.evaluate(() => { setTimeout(() => location.reload()); })) {
  const before = await page.evaluate(() => performance.timeOrigin);
  await action();
  const isNew = () => page.evaluate((before) => performance.timeOrigin !== before && document.readyState === "complete", before);
  await until(() => isNew().catch(() => false));
}

/** Waits until the desk shows this team and problem. @param {Page} page @param {string} team @param {string} problem */
export const onDesk = (page, team, problem) => until(async () => (await page.title()).startsWith(`${team} · ${problem} ·`));

/** @param {Page} page */
export const onClass = (page) => until(() => page.evaluate(() => !!document.querySelector("#desk[hidden]")));

/** Replaces what a box holds. @param {Page} page @param {string} selector @param {string} text */
export async function fill(page, selector, text) {
  await click(page, selector);
  await page.evaluate(() => /** @type {HTMLInputElement} */ (document.activeElement).select());
  await page.keyboard.press("Backspace");
  await page.keyboard.type(text);
}
