// Where the page's game is played. This is the server of `play`; the site puts its worker in its place.

/**
 * @typedef {object} Venue
 * @property {(path: string, body?: object) => Promise<{ status: number, body: any }>} send A file is sent as it is.
 * @property {(path: string) => void} visit Shows the review or the adviser, which are pages of their own.
 * @property {() => boolean} isVisiting Whether one of those covers this page.
 * @property {string} trouble What to say if `send` fails, unless the server has given a command for that.
 */

/** Addresses are relative, so each one carries the page's token. @type {Venue} */
export const venue = {
  async send(path, body) {
    const isFile = body instanceof Blob;
    const headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json" };
    const response = await fetch(path, body && { method: "POST", headers, body: isFile ? body : JSON.stringify(body) });
    const isJson = response.headers.get("Content-Type") === "application/json";
    return { status: response.status, body: await (isJson ? response.json() : response.text()) };
  },
  visit: (path) => location.assign(path),
  isVisiting: () => false,
  trouble: "This page has lost its server. Open the address that Bellwether printed when it was last started.",
};
