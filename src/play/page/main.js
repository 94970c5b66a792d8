// Keeps the page in step with its host, and turns what the user does into requests.

import { Unseen } from "../../viewer/unseen.js";
import { Refusal, Replaced, Stale, request } from "./api.js";
import { drawBoard, drawHover, drawMarks, drawTargets } from "./board.js";
import { Chooser, cellAt, sameCell } from "./chooser.js";
import { guardClicks, spendClick } from "./clicks.js";
import { dialog, element, find, say } from "./dom.js";
import { drawEditor } from "./editor.js";
import { askWhichGame, awaitFiles, download, sendFiles } from "./files.js";
import { drawGallery } from "./gallery.js";
import { press, strokeOf } from "./keys.js";
import { drawNotice, drawPanel, drawSeats } from "./panel.js";
import { drawPrompt } from "./prompt.js";
import { drawSetup } from "./setup.js";
import { drawShelf } from "./shelf.js";
import { drawStory, showAllTurns, showPickedNote } from "./story.js";
import { drawTask, takeOrder } from "./task.js";
import { venue } from "./venue.js";
import { aim, camera, placeButtons } from "./view.js";

/** @import { Cell, Choice, Game, Offer, State } from "./types.js" */

/** In milliseconds: how often the page looks for changes, how long a bot seems to think, and how long a reason stays. */
const POLL = 1000;
const PAUSE_FOR_BOT = 450;
const TOAST = 5000;
/** The actions that put another game on the screen. */
const OPENING = ["start", "resume", "retry", "fork", "use"];
const EDITING = "#tiles";

const unseen = new Unseen(find("unseen"), find("gaps"));

/** @type {State} */
let state = { version: "none", game: null, editor: null, canRedo: false, restart: null };
/** As the editor was opened. @type {Offer | null} */
let editorsOffer = null;
/** @type {Chooser | null} */
let chooser = null;
/** The scores as the user last played. @type {(number | null)[]} */
let earlierScores = [];
/** @type {ReturnType<typeof setTimeout> | undefined} */
let botTimer;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let toastTimer;
/** One request that could change the game is out at a time. */
let isBusy = false;
/** What the user has asked for meanwhile. @type {(() => void)[]} */
let waiting = [];

/** @param {string | null} text */
function toast(text, lasts = TOAST) {
  say("toast", text);
  clearTimeout(toastTimer);
  if (lasts < Infinity) toastTimer = setTimeout(() => say("toast", null), lasts);
}

/** @param {unknown} error */
function showOffline(error) {
  const banner = find("offline");
  const kind = error instanceof Replaced ? "replaced" : "stopped";
  if (!banner.hidden && banner.dataset.kind === kind) return;
  banner.dataset.kind = kind;
  banner.hidden = false;
  find("loading").hidden = true;
  if (kind === "replaced" || !state.restart) return banner.replaceChildren(venue.trouble);
  const { command, folder } = state.restart;
  banner.replaceChildren(`The server has stopped. To go on, run this in ${folder}: `, element("code", {}, command));
}

/** Does something now, or as soon as the request that is out has been answered. @param {() => void} deed */
function whenFree(deed) {
  if (isBusy) waiting.push(deed);
  else deed();
}

/** @param {boolean} busy */
function setBusy(busy) {
  isBusy = busy;
  document.body.ariaBusy = String(busy);
}

/**
 * Sends an action, and tells the user if nothing comes of it.
 * @param {string} action
 * @param {object} details
 * @param {(answer: any) => void} then
 */
async function act(action, details = {}, then = () => {}) {
  if (isBusy) return;
  setBusy(true);
  const answer = await request("act", { version: state.version, action, ...details }).catch((error) => showFailure(action, error));
  if (answer?.game && action !== "step") earlierScores = scoresOf(action === "choose" ? state.game : answer.game);
  const mayEndCorrection = state.game?.isTable && state.game.task && ["choose", "step"].includes(action);
  if (answer?.version) show(answer, OPENING.includes(action));
  if (answer && mayEndCorrection && !state.game?.task) toast("The correction is over, and the later turns are kept.");
  if (answer) then(answer);
  setBusy(false);
  askBotSoon();
  while (!isBusy && waiting.length > 0) waiting.shift()?.();
}

/** @param {string} action @param {unknown} error */
function showFailure(action, error) {
  // All that was meant for a question that has not come.
  waiting = [];
  if (error instanceof Stale) show(error.state);
  if (!(error instanceof Stale || error instanceof Refusal)) showOffline(error);
  else if (state.editor) void showEditor().then(() => say("editor-fault", error.message));
  else if (!find("setup").hidden) say("setup-fault", error.message);
  else if (action !== "step") toast(error.message);
}

/** @param {Game | null} game */
const scoresOf = (game) => game?.seats.map((seat) => seat.score) ?? [];

function askBotSoon() {
  clearTimeout(botTimer);
  const step = () => (venue.isVisiting() ? askBotSoon() : !find("game").hidden && act("step"));
  if (state.game?.status === "bot") botTimer = setTimeout(step, PAUSE_FOR_BOT);
}

/** @param {Choice} choice */
function confirmLeaving(choice) {
  say("leaving-question", `${choice.label}?`);
  say("leaving-detail", choice.detail);
  find("leaving-yes").onclick = () => commands.send("choose", { choice: choice.id });
  dialog("leaving").showModal();
}

/** @type {import("./prompt.js").Commands} */
const commands = {
  tell: toast,
  send(action, details) {
    spendClick();
    act(action, details);
  },
  play(choice) {
    if (choice.refusal) return toast(choice.refusal);
    if (choice.kind !== "leave") return commands.send("choose", { choice: choice.id });
    spendClick();
    confirmLeaving(choice);
  },
  adjust(change) {
    if (!chooser) return;
    change(chooser);
    toast(null);
    showAllTurns(false);
    drawChoices(chooser);
  },
  review() {
    whenFree(() => {
      toast("Reviewing every move. This takes some seconds…", Infinity);
      act("review", {}, () => {
        waiting = [];
        toast(null);
        venue.visit("review");
      });
    });
  },
  download() {
    request("record").then((record) => download(state.game?.file ?? "", record), (error) => showFailure("record", error));
  },
};

/** @param {Chooser} chooser */
function drawChoices(chooser, glides = true) {
  drawMarks(chooser);
  drawTargets(chooser);
  drawPrompt(chooser, commands);
  showPickedNote(chooser);
  aim(chooser, glides);
  placeButtons(chooser);
}

/** @param {"setup" | "game" | "editor"} screen */
function showScreen(screen) {
  if (!find(screen).hidden) return;
  for (const id of ["loading", "setup", "game", "editor"]) find(id).hidden = id !== screen;
  scrollTo(0, 0);
}

async function showEditor() {
  editorsOffer ??= await request("setup").catch(showOffline);
  if (!state.editor || !editorsOffer) return;
  showScreen("editor");
  drawEditor(state.editor, editorsOffer, (action, details) => {
    // A button's number means something else once the tile has changed.
    if (details && "button" in details) act(action, details);
    else whenFree(() => act(action, details));
  });
}

/** @param {State} next */
function show(next, isNewGame = false) {
  const { game } = next;
  const before = game?.file === state.game?.file && !isNewGame && !state.editor ? state.game : null;
  if (next.editor?.set !== state.editor?.set) editorsOffer = null;
  const hasLeftEditor = state.editor && !state.editor.isMending && !isNewGame;
  state = next;
  // So that the browser's Back closes the editor.
  if (next.editor && location.hash !== EDITING) history.pushState(null, "", EDITING);
  if (!next.editor && location.hash === EDITING) history.replaceState(null, "", location.pathname);
  if (next.editor) return void showEditor();
  if (!game) return void openSetup();
  if (hasLeftEditor) openSetup();
  if (game.task) showAllTurns(false);
  if (!before) {
    camera.isManual = false;
    earlierScores = scoresOf(game);
    showScreen("game");
  }
  // Their buttons are about to stand for other choices.
  dialog("leaving").close();
  if (document.activeElement?.closest("#prompt")) find("question").focus({ preventScroll: true });
  Object.assign(find("game").dataset, { status: game.status, version: state.version });
  find("game").classList.toggle("table", game.isTable);
  find("undo").disabled = !game.canUndo;
  find("redo").disabled = !state.canRedo;
  chooser = new Chooser(game);
  toast(null);
  drawBoard(game, before);
  drawPanel(game);
  drawNotice(game.notice);
  drawSeats(game, earlierScores);
  drawStory(game, commands);
  drawTask(game, commands);
  drawUnseen();
  drawGallery(game, commands.play);
  drawChoices(chooser, before !== null);
  find("options").scrollTop = 0;
  askBotSoon();
}

async function drawUnseen() {
  if (!unseen.isOpen) return;
  const known = state;
  const answer = await request("unseen").catch(showOffline);
  if (answer && state === known) unseen.show(answer[0], answer[1]);
}

function toggleUnseen() {
  unseen.show({ kinds: [], names: [] }, { copies: [], gaps: [] });
  unseen.toggle();
  showAllTurns(false);
  drawUnseen();
}

async function openSetup() {
  const offer = await request("setup").catch(showOffline);
  if (!offer) return;
  const edit = (/** @type {string} */ game, /** @type {string} */ set) => commands.send("tiles", { game, set });
  document.title = "Bellwether";
  drawShelf(offer, { resume: (file) => resume(file), edit, remove: (file) => act("delete", { file }, openSetup) });
  drawSetup(offer, (form) => commands.send("start", { form }), edit);
  find("setup-back").hidden = !state.game;
  showScreen("setup");
}

/** @param {string} file @param {() => void} then @param {number} [index] */
function resume(file, then = () => {}, index) {
  spendClick();
  act("resume", { file, index }, ({ games }) => (games ? askWhichGame(games, (index) => resume(file, then, index)) : then()));
}

/** A game is reviewed, and a set is opened in the editor. @param {File[]} files */
async function openFiles(files) {
  const taken = await sendFiles(files).catch((error) => showFailure("file", error));
  if (!taken) return;
  whenFree(() => ("set" in taken ? act("tiles", taken) : resume(taken.file, () => state.game?.mayReview && commands.review())));
}

/** Finds what another tab has done, a server that has come back, and what a link in a review asks for. */
async function catchUp() {
  const known = state;
  try {
    const next = await request(`state/${known.version}`);
    find("offline").hidden = true;
    if (next && state === known && !isBusy) show(next);
    const order = !venue.isVisiting() && takeOrder();
    if (order && order.action === "review") commands.review();
    else if (order) whenFree(() => act(order.action, order));
  } catch (error) {
    showOffline(error);
  }
}

async function poll() {
  await catchUp();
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
function tap(chooser, event) {
  const { pending, item, game } = chooser;
  const target = targetAt(chooser, event);
  const cell = cellAt(camera.toBoard(event));
  if (target?.kind === "spot") return commands.play(target);
  if (target) return commands.adjust(() => (pending && sameCell(pending.cell, cell) ? chooser.turn() : chooser.goTo(target)));
  const holdsTile = game.items.some(({ key, isTile }) => key === item && isTile);
  if (game.status !== "move" || !holdsTile || !isOpen(game, cell)) return commands.adjust(() => chooser.putDown());
  act("explain", { item, cell }, ({ reason }) => toast(`It cannot go at (${cell.join(", ")}), however it is turned. As first shown, ${reason}.`));
}

/** @param {"undo" | "redo"} action @param {string | null} message */
function travel(action, message) {
  spendClick();
  whenFree(() => act(action, {}, () => toast(message)));
}

function hint() {
  act("hint", {}, ({ hints }) => commands.adjust((chooser) => {
    chooser.hints = hints;
    const best = chooser.game.choices[hints[0]?.choice ?? -1];
    if (best) chooser.point(best);
  }));
}

find("board").addEventListener("click", (event) => (unseen.isOpen ? unseen.pick(camera.toBoard(event)) : chooser && tap(chooser, event)));
find("board").onpointermove = (event) => chooser && event.pointerType === "mouse" && !unseen.isOpen && drawHover(chooser, targetAt(chooser, event));
find("board").onpointerleave = () => chooser && drawHover(chooser, undefined);
find("beside-turn").onclick = () => commands.adjust((chooser) => chooser.turn());
find("beside-lay").onclick = () => chooser?.pending && commands.play(chooser.pending);
find("in").onclick = () => camera.zoom(1.3);
find("out").onclick = () => camera.zoom(1 / 1.3);
find("fit").onclick = () => {
  camera.isManual = false;
  if (chooser) aim(chooser, true, false);
};
find("undo").onclick = () => travel("undo", "One step is taken back. Redo restores it.");
find("redo").onclick = () => travel("redo", null);
find("hint").onclick = hint;
find("to-come").onclick = toggleUnseen;
find("close-unseen").onclick = toggleUnseen;
find("review").onclick = commands.review;
find("new").onclick = openSetup;
find("not-here").onclick = () => commands.send("mend");
find("open-adviser").onclick = () => venue.visit("adviser.html");
find("open-help").onclick = () => dialog("help").showModal();
find("open-details").onclick = () => dialog("details").showModal();
find("all-turns").onclick = () => showAllTurns(find("all-turns").ariaPressed !== "true");
find("close-turns").onclick = () => showAllTurns(false);
find("menu").onclick = () => find("menu").togglePopover(false);
find("setup-back").onclick = () => {
  showScreen("game");
  show(state);
};
document.onkeydown = (event) => {
  const stroke = strokeOf(event, isBusy);
  if (stroke) whenFree(() => chooser && press(stroke, chooser, commands));
};
guardClicks(() => toast("That came too soon after your last move to count. Press again if you meant it."));
camera.onChange = () => chooser && placeButtons(chooser);
camera.onResize = () => chooser && aim(chooser, false);
addEventListener("hashchange", () => (state.editor && location.hash !== EDITING ? whenFree(() => act("close")) : catchUp()));
awaitFiles(openFiles);
poll();
