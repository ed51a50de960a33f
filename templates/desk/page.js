// What all of the page's scripts use: its data, its words, and its elements.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [within]
 */
function one(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${selector}`);
}

/** @param {string} selector @param {ParentNode} [within] */
const part = (selector, within) => one(selector, HTMLElement, within);

/** @param {string} selector @param {ParentNode} [within] */
const parts = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/**
 * A new element. Strings among its children stay text.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<NoInfer<HTMLElementTagNameMap[K]>>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A copy of a `template` of the page. @param {string} id */
const fromTemplate = (id) =>
  /** @type {HTMLElement} */ (part("*", one(`#${id}`, HTMLTemplateElement).content).cloneNode(true));

/** A phrase in the page's language, with `value` in place of `{}`. @param {string} name @param {string | number} [value] */
const say = (name, value = "") => (part("#words").dataset[name] ?? name).replace("{}", () => String(value));

/** @type {Desk} */
const desk = JSON.parse(part("#data").textContent ?? "");
const teamsByName = new Map(desk.teams.map((team) => [team.name, team]));
const spanish = document.documentElement.lang === "es";

/** @param {string} text */
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** A number as the page's language writes it. @param {string | number} number */
const decimal = (number) => String(number).replace(".", spanish ? "," : ".");

/** A mark in hundredths, which does not look full unless it is. @param {number} score @param {number} [max] */
function hundredths(score, max = score) {
  const [rounded, full] = [score, max].map((value) => Math.round((Math.round(value * 1e6) / 1e6) * 100));
  return (rounded >= full && score < max - 1e-5 ? Math.max(full - 1, 0) : rounded) / 100;
}

/** @param {number} score @param {number} [max] */
const markText = (score, max) => decimal(hundredths(score, max));

