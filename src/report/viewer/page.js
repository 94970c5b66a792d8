"use strict";
const byId = (id) => document.getElementById(id);
const panels = [...document.querySelectorAll("section")];
const pieces = [...document.querySelectorAll("[data-frames]")].map((node) => [node, JSON.parse(node.dataset.frames)]);
const last = panels.length - 1;
let current = 0;

function show(wanted) {
  current = Math.max(0, Math.min(last, Math.trunc(wanted) || 0));
  panels.forEach((panel, number) => { panel.hidden = number !== current; });
  for (const [node, runs] of pieces) {
    node.classList.toggle("shown", runs.some(([from, to]) => from <= current && current <= to));
  }
  const { whole, close } = panels[current].dataset;
  byId("board").setAttribute("viewBox", (byId("close").checked && close) || whole);
  byId("slider").value = current;
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", current === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", current === last);
  try {
    history.replaceState(null, "", "#" + current);
  } catch {
    // Some browsers limit how often the address may change; the next step tries again.
  }
}

const steps = { first: () => 0, back: () => current - 1, next: () => current + 1, last: () => last };
const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };
for (const [id, step] of Object.entries(steps)) byId(id).onclick = () => show(step());
byId("slider").oninput = (event) => show(Number(event.target.value));
byId("close").onchange = () => show(current);
document.onkeydown = (event) => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(steps[keys[event.key]]());
};
window.onhashchange = () => show(Number(location.hash.slice(1)));
window.onhashchange();
