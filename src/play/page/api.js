// Requests to the host of the game.

import { venue } from "./venue.js";

/** @import { State } from "./types.js" */

/** The server has understood, and says why not. */
export class Refusal extends Error {}

/** Another run of the server has this port, and does not know this page. */
export class Replaced extends Error {}

/** The game had gone on, so nothing was done. */
export class Stale extends Error {
  /** @param {State} state */
  constructor(state) {
    super("The game had moved on, so that was not played.");
    this.state = state;
  }
}

/**
 * The answer, or null if there is nothing new. Any other error than those above means that
 * this page's server is not there.
 * @param {string} path
 * @param {object} [body]
 */
export async function request(path, body) {
  const answer = await venue.send(path, body);
  if (answer.status === 403) throw new Replaced();
  if (answer.status === 409) throw new Stale(answer.body);
  if ([413, 422].includes(answer.status)) throw new Refusal(answer.body);
  if (answer.status >= 300) throw new Error(`status ${answer.status}`);
  return answer.status === 204 ? null : answer.body;
}
