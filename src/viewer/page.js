// Shows one frame of the page at a time.

import { Camera, TILE } from "./camera.js";
import { Unseen } from "./unseen.js";

const find = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const panels = [...document.querySelectorAll("section")];
const pieces = [...document.querySelectorAll("[data-frames]")].map((node) => ({
  node,
  /** @type {[first: number, last: number][]} */
  runs: JSON.parse(node.getAttribute("data-frames") ?? "[]"),
}));
const last = panels.length - 1;
const camera = new Camera(/** @type {SVGSVGElement} */ (document.querySelector("svg#board")), find("rulers"));
const unseen = new Unseen(find("unseen"), find("gaps"));
const tileKinds = JSON.parse(find("unseen").dataset.kinds ?? "");
const graph = document.querySelector("#graph svg");
/** The graph ends with the first step after the last turn. */
const graphEnd = Number(graph?.getAttribute("data-end"));
let current = 0;

function aim(glides = true) {
  if (camera.isManual) return;
  const { whole = "", close } = panels[current].dataset;
  const { x, y, width, height } = boxOf((find("close").checked && close) || whole);
  const room = unseen.isOpen ? TILE / 2 : 0;
  camera.moveTo(camera.framing({ x: x - room, y: y - room, width: width + 2 * room, height: height + 2 * room }), glides);
}

/** @param {string} viewBox */
function boxOf(viewBox) {
  const [x, y, width, height] = viewBox.split(" ").map(Number);
  return { x, y, width, height };
}

/** A zoom of the user's own is kept until it would hide the moves of a reviewed turn. */
function keepMovesInView() {
  const { moves } = panels[current].dataset;
  if (graph && moves && !camera.sees(boxOf(moves))) camera.isManual = false;
}

/** @param {number} wanted */
function show(wanted) {
  current = Math.max(0, Math.min(last, Math.trunc(wanted) || 0));
  panels.forEach((panel, number) => (panel.hidden = number !== current));
  for (const { node, runs } of pieces) {
    node.classList.toggle("shown", runs.some(([from, to]) => from <= current && current <= to));
  }
  unseen.show(tileKinds, JSON.parse(panels[current].dataset.unseen ?? ""));
  keepMovesInView();
  aim();
  find("slider").value = String(current);
  graph?.querySelector(".cursor")?.setAttribute("transform", `translate(${Math.min(1, current / graphEnd)} 0)`);
  for (const id of ["first", "back"]) find(id).ariaDisabled = String(current === 0);
  for (const id of ["next", "last"]) find(id).ariaDisabled = String(current === last);
  try {
    history.replaceState(null, "", `#${current}`);
  } catch {
    // Some browsers limit how often the address may change; the next step tries again.
  }
}

function fit() {
  camera.isManual = false;
  aim();
}

function toggleUnseen() {
  unseen.toggle();
  find("unseen").scrollIntoView({ block: "nearest" });
  aim();
}

/** @type {Record<string, () => void>} */
const actions = {
  first: () => show(0),
  back: () => show(current - 1),
  next: () => show(current + 1),
  last: () => show(last),
  in: () => camera.zoom(1.3),
  out: () => camera.zoom(1 / 1.3),
  fit,
  "to-come": toggleUnseen,
  "close-unseen": toggleUnseen,
};
/** @type {Record<string, string>} */
const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last", "+": "in", "=": "in", "-": "out", f: "fit", c: "to-come" };
for (const [id, action] of Object.entries(actions)) find(id).onclick = action;
find("slider").oninput = () => show(Number(find("slider").value));
find("close").onchange = fit;
find("board").addEventListener("click", (event) => unseen.pick(camera.toBoard(event)));
document.onkeydown = (event) => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[keys[event.key]]();
};

/** @param {Event} event */
function scrub(event) {
  if (!graph || !(event instanceof PointerEvent) || event.buttons !== 1) return;
  const { left, width } = graph.getBoundingClientRect();
  show(Math.round(((event.clientX - left) / width) * graphEnd));
}
graph?.addEventListener("pointerdown", scrub);
graph?.addEventListener("pointermove", scrub);
for (const jump of document.querySelectorAll("[data-jump]")) {
  jump.addEventListener("click", () => {
    show(Number(jump.getAttribute("data-jump")));
    panels[current].querySelector(".told")?.scrollIntoView({ block: "nearest" });
  });
}

camera.onResize = () => aim(false);
/** A review opens at its worst mistake. */
const start = document.querySelector("#worst")?.getAttribute("data-first");
const follow = () => show(Number(location.hash.slice(1) || start));
window.onhashchange = follow;
follow();
