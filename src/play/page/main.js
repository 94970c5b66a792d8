// Keeps the page in step with the server, and turns what the user does into requests.

import { Refusal, Stale, request } from "./api.js";
import { drawBoard, drawHover, drawTargets } from "./board.js";
import { Chooser, cellAt, sameCell } from "./chooser.js";
import { find, say } from "./dom.js";
import { drawGallery } from "./gallery.js";
import { press, spendClick } from "./keys.js";
import { drawPanel, drawPrompt } from "./panel.js";
import { drawSetup } from "./setup.js";
import { aim, camera, placeButtons } from "./view.js";

/** @import { Cell, Game, State } from "./types.js" */

/** In milliseconds: how often the page looks for changes, how long a bot seems to think, and how long a reason stays. */
const [POLL, PAUSE_FOR_BOT, TOAST] = [1000, 450, 5000];

/** @type {State} */
let state = { version: "none", game: null };
/** @type {Chooser | null} */
let chooser = null;
let [botTimer, toastTimer] = [0, 0];
/** One request that could change the game is out at a time. */
let isBusy = false;

/** @param {string | null} text */
function toast(text, lasts = TOAST) {
  say("toast", text);
  clearTimeout(toastTimer);
  if (lasts < Infinity) toastTimer = setTimeout(() => say("toast", null), lasts);
}

function showOffline() {
  const cure = state.game ? `\`bellwether play ${state.game.file}\` starts it again, and this page then goes on.` : "Start `bellwether play` again.";
  say("offline", `The server does not answer. ${cure}`);
}

/** Sends an action. It gives the answer, or null after telling the user why there is none. @param {string} action */
async function act(action, details = {}) {
  if (isBusy) return null;
  document.body.ariaBusy = String((isBusy = true));
  try {
    const answer = await request("act", { version: state.version, action, ...details });
    if (answer.version) show(answer, action === "start");
    return answer;
  } catch (error) {
    if (error instanceof Stale) show(error.state);
    if (!(error instanceof Stale || error instanceof Refusal)) showOffline();
    else if (action === "start") say("setup-fault", error.message);
    else if (action !== "step") toast(error.message);
    return null;
  } finally {
    document.body.ariaBusy = String((isBusy = false));
    askBotSoon();
  }
}

function askBotSoon() {
  clearTimeout(botTimer);
  if (state.game?.status === "bot" && find("setup").hidden) botTimer = setTimeout(() => act("step"), PAUSE_FOR_BOT);
}

/** @type {import("./panel.js").Commands} */
const commands = {
  send(action) {
    spendClick();
    act(action);
  },
  play(choice) {
    if (choice.refusal) return toast(choice.refusal);
    spendClick();
    act("choose", { choice: choice.id });
  },
  adjust(change) {
    if (!chooser) return;
    change(chooser);
    toast(null);
    drawChoices(chooser);
  },
  async review() {
    toast("Reviewing every move. This takes some seconds…", Infinity);
    if (!(await act("review"))) return;
    toast(null);
    location.assign("review");
  },
};

/** @param {Chooser} chooser */
function drawChoices(chooser, glides = true) {
  drawTargets(chooser);
  drawPrompt(chooser, commands);
  aim(chooser, glides);
  placeButtons(chooser);
}

/** @param {State} next */
function show(next, isNewGame = false) {
  const { game } = next;
  const before = game?.file === state.game?.file && !isNewGame ? state.game : null;
  state = next;
  if (!game) return void openSetup();
  if (!before) [camera.isManual, find("setup").hidden, find("game").hidden] = [false, true, false];
  Object.assign(find("game").dataset, { status: game.status, version: state.version });
  chooser = new Chooser(game);
  toast(null);
  drawBoard(game, before);
  drawPanel(game, before);
  drawGallery(game, commands.play);
  drawChoices(chooser, before !== null);
  find("options").scrollTop = 0;
  askBotSoon();
}

async function openSetup() {
  const offer = await request("setup").catch(showOffline);
  if (!offer) return;
  drawSetup(offer, (form) => act("start", { form }));
  [find("setup").hidden, find("game").hidden, find("setup-back").hidden] = [false, true, !state.game];
}

/** Finds what another tab has done, and a server that has come back. */
async function poll() {
  const known = state;
  try {
    const next = await request(`state/${known.version}`);
    say("offline", null);
    if (next && state === known && !isBusy) show(next);
  } catch {
    showOffline();
  }
  setTimeout(poll, POLL);
}

/** @param {Chooser} chooser @param {MouseEvent} event */
function targetAt(chooser, event) {
  return chooser.at(camera.toBoard(event), Math.max(22, 20 / camera.shot.scale));
}

/** @param {Game} game @param {Cell} cell */
function isOpen({ pieces }, cell) {
  const isBeside = (/** @type {Cell} */ [x, y]) => Math.abs(x - cell[0]) + Math.abs(y - cell[1]) === 1;
  return pieces.some((piece) => isBeside(piece.cell)) && !pieces.some((piece) => sameCell(piece.cell, cell));
}

/** A spot is played at once. A tile is tried in its cell first, where a tap turns it. @param {Chooser} chooser @param {MouseEvent} event */
async function tap(chooser, event) {
  const { pending, item, game } = chooser;
  const [target, cell] = [targetAt(chooser, event), cellAt(camera.toBoard(event))];
  if (target?.kind === "spot") return commands.play(target);
  if (target) return commands.adjust((it) => (pending && sameCell(pending.cell, cell) ? it.turn() : it.goTo(target)));
  const holdsTile = game.items.some((it) => it.key === item && it.isTile);
  if (game.status !== "move" || !holdsTile || !isOpen(game, cell)) return commands.adjust((it) => it.putDown());
  const answer = await act("explain", { item, cell });
  if (answer) toast(`It cannot go at (${cell.join(", ")}), however it is turned. As first shown, ${answer.reason}.`);
}

find("board").addEventListener("click", (event) => chooser && tap(chooser, event));
find("board").onpointermove = (event) => chooser && event.pointerType === "mouse" && drawHover(chooser, targetAt(chooser, event));
find("board").onpointerleave = () => chooser && drawHover(chooser, undefined);
find("beside-turn").onclick = () => commands.adjust((it) => it.turn());
find("beside-lay").onclick = () => chooser?.pending && commands.play(chooser.pending);
find("in").onclick = () => camera.zoom(1.3);
find("out").onclick = () => camera.zoom(1 / 1.3);
find("fit").onclick = () => {
  camera.isManual = false;
  if (chooser) aim(chooser, true, false);
};
find("undo").onclick = () => act("undo");
find("hint").onclick = async () => {
  const answer = await act("hint");
  if (!answer) return;
  commands.adjust((it) => {
    it.hints = answer.hints;
    const best = it.game.choices[it.hints[0]?.choice ?? -1];
    if (best) it.point(best);
  });
};
find("review").onclick = commands.review;
find("new").onclick = openSetup;
find("setup-back").onclick = () => {
  [find("setup").hidden, find("game").hidden] = [true, false];
  askBotSoon();
};
document.onkeydown = (event) => {
  if (chooser && !find("game").hidden && press(event, chooser, commands)) event.preventDefault();
};
camera.onChange = () => chooser && placeButtons(chooser);
camera.onResize = () => chooser && aim(chooser, false);
poll();
