// Moving about and asking, with the mouse and with the keyboard alone.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { box, entity, floor, isGreen, lineOf, viewed } from "./maps.mjs";
import { cameraOf, launchBrowser, picture, pixelsThat } from "./support.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const pillar = box([-32, -32, 0], [32, 32, 64]);
const map = entity("worldspawn", {}, floor + pillar) + entity("light_omni", { origin: "128 0 0", name: "<b>lamp</b>" });

function distance(a, b) {
  return Math.hypot(...a.map((value, i) => value - b[i]));
}

async function drag(page, button) {
  await page.mouse.move(200, 300);
  await page.mouse.down({ button });
  await page.mouse.move(300, 300, { steps: 2 });
  await page.mouse.up({ button });
}

test("orbiting, looking, flying and framing, all kept in the address", async (t) => {
  const project = await viewed(t, { "yard.map": map });
  const page = await project.open(browser);
  const framed = await cameraOf(page);
  const all = pixelsThat(await picture(page), isGreen);
  assert.ok(all > 20_000);
  await page.goto(`${project.url}#target=data/yard.dif&camera=0,-9,1:0,-1,1`);
  const start = await cameraOf(page, framed);

  await drag(page, "left");
  const orbited = await cameraOf(page, start);
  assert.deepEqual(orbited.focus, start.focus);
  assert.ok(distance(orbited.eye, start.eye) > 2 && Math.abs(distance(orbited.eye, orbited.focus) - 8) < 0.01);
  await drag(page, "right");
  const looked = await cameraOf(page, orbited);
  assert.deepEqual(looked.eye, orbited.eye);
  await page.keyboard.press("w");
  const flown = await cameraOf(page, looked);
  assert.ok(distance(flown.eye, looked.focus) < distance(looked.eye, looked.focus));
  await page.keyboard.press("q");
  const risen = await cameraOf(page, flown);
  assert.ok(risen.eye[2] > flown.eye[2] && risen.eye[0] === flown.eye[0]);
  await page.mouse.wheel(0, 200);
  const back = await cameraOf(page, risen);
  assert.ok(distance(back.eye, back.focus) > distance(risen.eye, back.focus));

  await page.reload();
  await page.waitForFunction(() => document.body.dataset.shown);
  await picture(page);
  assert.equal((await cameraOf(page)).text, back.text);
  await page.getByRole("button", { name: "Frame all" }).click();
  assert.equal((await cameraOf(page, back)).text, framed.text);
});

test("a click on a face or a marker says where it comes from", async (t) => {
  const project = await viewed(t, { "yard.map": map });
  const page = await project.open(browser, { hash: "#target=data/yard.dif&camera=0,-0.01,14:0,0,0" });
  const { x, y, width, height } = await page.locator("#canvas").boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await page.locator("#selection dl").waitFor();
  assert.deepEqual(await page.locator("#selection dd").allInnerTexts(), [
    `data/yard.map:${lineOf(map, " wall ")}`,
    "entity 0, brush 1",
    "wall",
    "data/wall.png",
    "data/yard.dif",
  ]);
  await page.mouse.click(x + width / 2 + (width / 2) * (4 / 14), y + height / 2);
  await page.getByText("light_omni").waitFor();
  assert.deepEqual(await page.locator("#selection dd").allInnerTexts(), [
    `data/yard.map:${lineOf(map, "light_omni") - 1}`,
    "light_omni",
    "<b>lamp</b>",
    "4, 0, 0",
  ]);
});

test("a narrow window holds everything, and the keyboard reaches it", async (t) => {
  const project = await viewed(t, { "yard.map": map });
  const page = await project.open(browser, { width: 360, height: 640 });
  for (const control of await page.locator("button:visible, select:visible, label:visible, #canvas, #panel").all()) {
    const { x, y, width, height } = await control.boundingBox();
    assert.ok(x >= 0 && x + width <= 360 && y >= 0 && y + height <= 640.5);
  }
  assert.ok((await page.locator("#canvas").boundingBox()).height > 300);

  const focused = () => page.evaluate(() => document.activeElement.id || document.activeElement.name);
  const reached = [];
  while (reached.length < 9 && reached.at(-1) !== "canvas")
    reached.push(await page.keyboard.press("Tab").then(focused));
  assert.deepEqual(reached, ["subject", "follow", "panel-button", "canvas"]);
  const before = await cameraOf(page);
  await page.keyboard.press("ArrowLeft");
  await cameraOf(page, before);
  await page.keyboard.press("Enter");
  await page.locator("#selection dl").waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  assert.ok(await page.getByLabel("Textures").isChecked());
  await page.keyboard.press("?");
  assert.match(await page.innerText("dialog[open]"), /Fly/);
});
