// Making elements. Text stays text; only the server's drawings are taken as markup.

const SVG = "http://www.w3.org/2000/svg";

/** @param {string} id */
export function find(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {(Node | string | false)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children.filter((child) => child !== false));
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} markup
 */
export function shape(tag, attributes, markup = "") {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.innerHTML = markup;
  return made;
}

/** @param {string} markup A drawing that is 100 units square. */
export function picture(markup, className = "picture") {
  return shape("svg", { viewBox: "0 0 100 100", class: className, "aria-hidden": "true" }, markup);
}

/** @param {string} colour */
export function swatch(colour) {
  const dot = shape("svg", { viewBox: "-1 -1 2 2", class: "swatch" });
  dot.append(shape("circle", { r: 1, fill: colour }));
  return dot;
}

/** A message as a page shows it. What a terminal has in backticks is set as code. @param {string} message */
export function prose(message) {
  return message.split("`").map((part, place) => (place % 2 === 1 ? element("code", {}, part) : part));
}

/** A key or an id as words. @param {string} key */
export function worded(key) {
  return key.replace(/[-_.]/g, " ").replace(/^./, (first) => first.toUpperCase());
}

/** @param {string} id */
export function dialog(id) {
  return /** @type {HTMLDialogElement} */ (document.getElementById(id));
}

/** Shows `text` in an element, or hides the element if there is none. @param {string} id @param {string | null} text */
export function say(id, text) {
  find(id).hidden = !text;
  // A screen reader would repeat a text that is set again.
  if (find(id).dataset.said === (text ?? "")) return;
  find(id).dataset.said = text ?? "";
  find(id).replaceChildren(...prose(text ?? ""));
}

/** Whether the main pointer is a finger. */
export const isTouch = () => matchMedia("(pointer: coarse)").matches;
