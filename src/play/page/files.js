// Files that the user brings, and files that the user takes away.

import { Refusal, request } from "./api.js";
import { dialog, element, find } from "./dom.js";

const MOST_MEGABYTES = 4;

/** @param {string} path Only its last part is used. @param {BlobPart} content */
export function download(path, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: path.split(/[\\/]/).at(-1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {File} file */
const holdsTiles = (file) => /\.toml$/i.test(file.name);

/**
 * Hands the files over, tile files first since a game may need them. It gives the last one taken.
 * @param {File[]} files
 * @returns {Promise<{ file: string } | { game: string, set: string }>}
 */
export async function sendFiles(files) {
  let taken;
  for (const file of files.toSorted((a, b) => Number(holdsTiles(b)) - Number(holdsTiles(a)))) {
    if (file.size > MOST_MEGABYTES * 2 ** 20) throw new Refusal(`${file.name} is larger than the limit of ${MOST_MEGABYTES} MB.`);
    const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Refusal(`${file.name} cannot be read as a file.`)));
    taken = await request(`file/${encodeURIComponent(file.name)}`, new Blob([bytes]));
  }
  return taken;
}

/** For files that are dropped anywhere on the page, or picked. @param {(files: File[]) => void} take */
export function awaitFiles(take) {
  const picker = find("picker");
  const takeAny = (/** @type {FileList | null | undefined} */ files) => files?.length && take([...files]);
  picker.onchange = () => {
    takeAny(picker.files);
    picker.value = "";
  };
  find("open-file").onclick = () => picker.click();
  document.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("awaits-drop");
  };
  document.ondragleave = () => document.body.classList.remove("awaits-drop");
  document.ondrop = (event) => {
    document.body.classList.remove("awaits-drop");
    if (takeAny(event.dataTransfer?.files)) event.preventDefault();
  };
}

/** @param {string[]} games Who played each. @param {(index: number) => void} open */
export function askWhichGame(games, open) {
  find("which-games").replaceChildren(...games.map((players, place) =>
    element("button", { onclick: () => open(place + 1) }, element("b", {}, `Game ${place + 1}`), element("small", {}, players))));
  dialog("which").showModal();
}
