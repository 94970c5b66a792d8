// The tile editor, worked in the same way on the site and in `play`.

import assert from "node:assert/strict";

/** Does something in the editor, and waits for the host's answer. */
export async function edit({ page }, doing) {
  const drawn = await page.locator("#editor-faces .face").first().elementHandle();
  await doing();
  await page.waitForFunction((face) => !face.isConnected && document.body.ariaBusy !== "true", drawn);
}

/** From the setup screen: makes the placeholder `ss-cap-vineyard` a gate with geese, and checks one more tile. */
export async function correctAPlaceholder(table) {
  const { page } = table;
  const press = (name) => edit(table, () => page.locator("#editor").getByRole("button", { name, exact: true }).click());
  await table.button("Edit tiles").click();
  await page.locator("#editor-status", { hasText: "19 of 19 still to check" }).waitFor();
  await press("It matches mine");
  await press("ss-cap-vineyard, still to check");
  await edit(table, () => page.locator('.wedge[data-side="bottom"]').click());
  assert.equal(await page.getByLabel("bottom side").inputValue(), "Road");
  await press("2 fields: bottom road meets top city");
  await press("Vineyard");
  await press("Geese");
  await edit(table, () => page.getByLabel("The name of the tile").fill("<b>gate</b>").then(() => page.keyboard.press("Tab")));
  await page.getByLabel("right side").selectOption("River");
  await page.locator("#editor").getByRole("button", { name: "Lake" }).waitFor();
  await press("Undo");
  await press("Monastery");
  await edit(table, () => table.button("More options").click());
  await press("Garden");
  await page.locator("#editor-fault", { hasText: "a monastery or a garden, not both" }).waitFor();
  await press("Undo");
  assert.match(await page.innerText("#editor-status"), /^17 of 19/);
}

export const CORRECTED = `[[tile]]
id = "<b>gate</b>"
count = 1
edges = "CFRF"
cities = [{ edges = ["N"] }]
roads = [["S"]]
fields = [{ halves = ["EN", "ES", "SE"], cities = [0] }, { halves = ["SW", "WS", "WN"], cities = [0] }]
marks = ["geese"]
`;

/** In table mode, with a tile to pick: lays it, and then meets one that no set has. */
export async function meetAMissingTile(table) {
  const { page } = table;
  const draw = async (id) => {
    await page.locator("#search").fill(id);
    await table.play(page.locator("#cards button.pointed"));
    while ((await table.status()) === "move") await table.decide(1);
  };
  await draw("ss-cap-bend-es-geese");
  await table.touch(table.button("My tile is not here"));
  await edit(table, () => table.button(/^ss-cap-bend-es-geese/).click());
  assert.ok(await page.getByLabel("The name of the tile").isDisabled());
  await edit(table, () => table.button(/^ss-cap-stub-geese/).click());
  await edit(table, () => page.getByLabel("left side").selectOption("Road"));
  await table.change(() => table.button("Go on with the game").press("Enter"));
  assert.equal(await table.tiles(), 2);
  await page.locator("#search").fill("cfrr");
  assert.equal(await page.locator('#cards [title="ss-cap-stub-geese"]:visible').count(), 1);
  await draw("ss-cap-stub-geese");
  assert.equal(await table.tiles(), 3);
}
