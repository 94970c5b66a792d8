// Requests to the server. Addresses are relative, so each one carries the page's token.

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
 * The JSON answer, or null if there is nothing new. Any other error than those above means that
 * this page's server is not there.
 * @param {string} path
 * @param {object} [body]
 */
export async function request(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, body && post);
  if (response.status === 403) throw new Replaced();
  if (response.status === 409) throw new Stale(await response.json());
  if ([413, 422].includes(response.status)) throw new Refusal(await response.text());
  if (!response.ok) throw new Error(response.statusText);
  return response.status === 204 ? null : response.json();
}
