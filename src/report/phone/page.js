// Works out the advice of `bellwether advise`: `features` is `Policy::features` of the flock rule.

/** @typedef {{weights: number[], covariance: number[][], error: number}} Linear It has the lower half of its covariance. */
/** @typedef {{mean: number, reach: number}} Estimate `reach` is NaN without an interval. */
/**
 * @type {{bag: number[], sheepPoints: number, geesePoints: number, scoresNothing: boolean,
 *   mustHerdIfEnclosed: boolean, usualOpenSides: number, tossUp: number,
 *   margin: Linear, win: Linear, swing: number, errors: number, tokens: number[][],
 *   seen: Record<string, [string, [number, number] | null]>}}
 */
const adviser = JSON.parse(document.body.dataset.adviser ?? "");
const [own, shared, others] = adviser.tokens;
const inputs = [...document.querySelectorAll("input")];
const storageKey = `bellwether-adviser-${document.body.dataset.key}`;

/** @param {string} id */
const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
/** @param {string} id */
const count = (id) => element(id).valueAsNumber;
/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((all, one) => all + one, 0);
/** @type {(a: number[], b: number[]) => number} */
const dot = (a, b) => sum(a.map((value, at) => value * b[at]));
/** With two players a rival's tokens can be only one rival's, so the page does not ask. */
const asksForSharers = () => shared.length > 0 && count("players") > 2;
const sharers = () => (asksForSharers() ? count("sharers") : Math.min(shared.length, 1));
const asksForFlocks = () => others.length > 0 && count("players") > 2;
const otherFlocks = () => (asksForFlocks() ? count("other-flocks") : Math.min(others.length, 1));
/** @type {Record<string, () => boolean>} The numbers that count only at times. */
const asks = { sharers: asksForSharers, "other-flocks": asksForFlocks };
/** @param {number} some */
const plenty = (some) => some / (some + 8);

/** @type {(fit: Linear, terms: number[]) => Estimate} */
function estimate(fit, terms) {
  const noise = dot(fit.covariance.map((row, at) => 2 * dot(row, terms) - row[at] * terms[at]), terms);
  const variance = fit.covariance.flat().some(Boolean) ? noise + fit.error ** 2 : 0;
  return { mean: dot(fit.weights, terms), reach: variance > 0 ? adviser.errors * Math.sqrt(variance) : NaN };
}

/** @type {(estimate: Estimate, digits: number, unit: string) => string} */
function shown({ mean, reach }, digits, unit) {
  const [middle, low, high] = [mean, mean - reach, mean + reach].map((it) => it.toFixed(digits));
  return Number.isNaN(reach) ? `${middle} ${unit}` : `${middle} ${unit} (${low} to ${high})`;
}

/** The tokens still in the bag, by their sheep. */
function bag() {
  const out = [...own, ...shared, ...others];
  return adviser.bag.map((all, sheep) => all - out.filter((token) => token === sheep).length);
}

/** Why the position cannot be, if it cannot. */
function fault() {
  const overdrawn = bag().findIndex((left) => left < 0);
  if (overdrawn >= 0) return `The game has only ${adviser.bag[overdrawn]} of the tokens with ${overdrawn} sheep. Tap one to take it away.`;
  for (const input of inputs) {
    if (input.validity.valid || asks[input.id]?.() === false) continue;
    return `${input.labels?.[0].firstChild?.textContent} must be a whole number from ${input.min} to ${input.max}.`;
  }
  const rivals = count("players") - 1;
  if (sharers() > rivals) return `With ${rivals + 1} players you have only ${rivals} rivals.`;
  if (sharers() > shared.length) return "Each rival on your field has at least one token.";
  if (others.length > 0 && sharers() === rivals) return `With ${rivals + 1} players, no shepherd is left to stand on another field.`;
  if (otherFlocks() > others.length) return "Each rival on another field has at least one token.";
  if (sharers() + otherFlocks() > rivals) return `With ${rivals + 1} players you have only ${rivals} rivals.`;
  return "";
}

function advise() {
  const [tilesLeft, sides, geese, players] = ["tiles-left", "open-sides", "geese", "players"].map(count);
  const [left, flock, sheep] = [bag(), sum([...own, ...shared]), adviser.sheepPoints];
  const [tokens, inBag] = [Math.max(sum(left), 1), sum(left.map((copies, value) => copies * value))];
  const [wolf, turns, worth] = [left[0] / tokens, Math.floor(tilesLeft / players), sheep * (1 - sharers() / (players - 1))];
  const [stake, draw] = [flock * worth + geese * adviser.geesePoints, (worth * inBag) / tokens];
  const isLast = turns === 0 && sides > 0;
  const base = isLast ? -stake : draw - wolf * stake;
  const [late, tight, crowd, room] = [1 / turns, 1 / sides, 1 - 2 / players, base > 0 ? (base * base) / draw : 0];
  const isFitted = !isLast && sides > 0;
  const time = plenty(turns);
  const pasture = time * plenty(sides) ** 2;
  const sharing = sharers() / (players - 1);
  const waiting = 1 - sharing - otherFlocks() / (players - 1);
  const terms = [sheep, stake, room, sheep * late, stake * late, sheep * tight, stake * tight,
    stake * late * tight, sharers() > 0 ? sheep : 0, sheep * crowd, stake * crowd,
    sheep * time, sheep * time * wolf, sheep * pasture, stake * pasture, geese * adviser.geesePoints * pasture,
    sheep * pasture * sharing, sheep * pasture * waiting, stake * waiting, sheep * crowd * late, sheep * crowd * tight,
    sheep * time * (1 - time), stake * time * (1 - time), sheep * sharing, sheep * sharing * time, sheep * sharing * tight];
  const features = [isLast ? stake : 0, ...terms.map((term) => (isFitted ? term : 0))];
  const correction = isFitted ? estimate(adviser.margin, features) : { mean: 0, reach: NaN };
  const lead = count("lead");
  const unsettled = adviser.swing ** 2 * (200 + 7 * tilesLeft);
  const openness = Math.exp((-lead * lead) / (2 * unsettled)) * Math.sqrt(200 / unsettled);
  const spread = (-lead * wolf * stake * stake) / unsettled;
  const win = estimate(adviser.win, [base, spread, ...features].map((term) => term * openness));
  /** @type {Record<string, number>} */
  const figures = { sheep: flock, turns_left: turns, geese, wolf_percent: Math.round(wolf * 100),
    sheep_in_bag: inBag, sharers: sharers(), open_sides: sides, players, lead };
  const unseen = Object.entries(figures).flatMap(([key, value]) => {
    const [name, range] = adviser.seen[key];
    return range && range[0] <= value && value <= range[1] ? [] : [`${name.toLowerCase()} ${value}`];
  });
  return {
    gain: { mean: base + correction.mean, reach: correction.reach },
    win: { mean: 100 * win.mean, reach: 100 * win.reach },
    points: flock * sheep + geese * adviser.geesePoints,
    wolf, isLast, unseen: isFitted ? unseen : [],
  };
}

/** What the answer rests on, so that a leftover from the last flock is seen. */
function counted() {
  const parts = [`${sum(own)} sheep of yours`];
  if (shared.length > 0) parts.push(`${sum(shared)} of rivals`);
  if (count("geese") > 0) parts.push(`${count("geese")} geese tile${count("geese") > 1 ? "s" : ""}`);
  if (others.length > 0) parts.push(`${others.length} token${others.length > 1 ? "s" : ""} elsewhere`);
  if (others.length + shared.length === 0) parts.push("no other flock");
  if (count("lead") !== 0) parts.push(`a lead of ${count("lead")}`);
  return `Counts ${parts.join(", ")}.`;
}

/** @returns {Record<string, string>} The text of each part of the answer, by its id. */
function answer() {
  const refusal = fault();
  if (refusal) return { advice: "refused", verdict: "Not possible", reason: refusal };
  if (adviser.scoresNothing) return { verdict: "Either", reason: "Under these rules a flock scores nothing." };
  if (own.length === 0) return { verdict: "Tap your tokens", reason: "Add each token beside your shepherd. Tap a token again to take it away." };
  const { gain, win, points, wolf, isLast, unseen } = advise();
  if (count("open-sides") === 0 && adviser.mustHerdIfEnclosed) {
    return { advice: "herd", verdict: "Herd", reason: "An enclosed field leaves no choice.", counted: counted(), odds: `Herding scores ${points}.` };
  }
  const [advice, verdict, other, sign] = gain.mean > 0 ? ["grow", "Grow", "herding", 1] : ["herd", "Herd", "growing", -1];
  if (!isLast && count("open-sides") > 0 && Number.isNaN(gain.reach)) {
    return { verdict: "Not measured", reason: "Bots that play this game meet too few such choices.", counted: counted() };
  }
  const isClose = isLast ? gain.mean === 0 : Math.abs(gain.mean) < Math.max(gain.reach || 0, adviser.tossUp);
  const hasWin = Math.abs(win.mean) + win.reach <= 100;
  const lead = shown({ ...gain, mean: sign * gain.mean }, 2, "points");
  let reason = isClose ? `Leans to ${advice} by ${lead}.` : `Beats ${other} by ${lead}.`;
  if (isLast) reason = isClose ? "Last turn, and your rivals would score the same." : "Last turn: a flock left standing scores nothing.";
  return {
    advice: isClose ? "toss-up" : advice,
    verdict: isClose ? "Toss-up" : verdict,
    reason,
    counted: counted(),
    odds: `Herding scores ${points}. Wolf chance ${(100 * wolf).toFixed(1)}%.`,
    notes: [
      hasWin && sign * win.mean + win.reach < 0 ? `If only winning counts, ${other.replace("ing", "")}.` : "",
      unseen.length > 0 ? `Outside the fit: ${unseen.join(", ")}.` : "",
    ].join(" ").trim(),
    win: hasWin ? `Growing changes your chance to win by ${shown(win, 1, "percentage points")}.` : "",
  };
}

function show() {
  const parts = answer();
  element("answer").dataset.advice = parts.advice ?? "";
  for (const id of ["verdict", "reason", "counted", "odds", "notes", "win"]) element(id).textContent = parts[id] ?? "";
  for (const [id, isAsked] of Object.entries(asks)) element(id).parentElement?.toggleAttribute("inert", !isAsked());
  const position = { tokens: adviser.tokens, counts: inputs.map((input) => input.value) };
  withStorage(() => localStorage.setItem(storageKey, JSON.stringify(position)));
}

/** @param {() => void} use */
function withStorage(use) {
  try {
    use();
  } catch {
    element("forgets").hidden = false;
  }
}

function layTokens() {
  document.querySelectorAll("fieldset").forEach((group, place) => {
    const tokens = adviser.tokens[place];
    group.querySelector(".held")?.replaceChildren(...tokens.map((sheep, at) => {
      const token = document.createElement("button");
      token.textContent = String(sheep);
      token.setAttribute("aria-label", `Take away ${sheep} sheep`);
      token.onclick = () => {
        tokens.splice(at, 1);
        layTokens();
        // The token had the focus, and a keyboard must not lose its place.
        group.querySelector("button")?.focus({ preventScroll: true });
      };
      return token;
    }));
  });
  show();
}

function endFlock() {
  own.length = shared.length = 0;
  element("geese").valueAsNumber = 0;
  element("sharers").valueAsNumber = 1;
  element("open-sides").valueAsNumber = adviser.usualOpenSides;
  layTokens();
}

element("end-flock").onclick = endFlock;
element("new-game").onclick = () => {
  others.length = 0;
  element("other-flocks").valueAsNumber = 1;
  element("lead").valueAsNumber = 0;
  element("tiles-left").value = element("tiles-left").max;
  endFlock();
};

document.querySelectorAll("fieldset").forEach((group, place) => {
  for (const key of group.querySelectorAll("button")) {
    key.onclick = () => {
      if (key.value) adviser.tokens[place].push(Number(key.value));
      else adviser.tokens[place].length = 0;
      layTokens();
    };
  }
});

for (const input of inputs) {
  input.oninput = show;
  input.onfocus = () => input.select();
  input.parentElement?.querySelectorAll("button").forEach((button) => {
    button.onclick = () => {
      input.stepUp(Number(button.value));
      show();
    };
  });
}

withStorage(() => {
  const position = JSON.parse(localStorage.getItem(storageKey) ?? "null");
  if (!position) return;
  adviser.tokens.forEach((tokens, place) => tokens.splice(0, Infinity, ...position.tokens[place]));
  inputs.forEach((input, at) => (input.value = position.counts[at]));
});
layTokens();
