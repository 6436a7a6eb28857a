// How the page follows saves, mistakes and the program's end.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { box, entity, floor, isBlue, isGreen, isRed, lineOf, portal, room, viewed } from "./maps.mjs";
import { cameraOf, launchBrowser, middleOf, picture, pixelsThat, plainImage, shown, untilNew } from "./support.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const fromAbove = "#target=data/yard.dif&camera=0,-0.01,12:0,0,0";
const yard = (brushes = "") => entity("worldspawn", {}, floor + brushes);
const pillar = box([-32, -32, 0], [32, 32, 64]);

test("a saved map and a repainted texture show without a reload, and only they are fetched", async (t) => {
  const project = await viewed(t, { "yard.map": yard() });
  const page = await project.open(browser, { hash: fromAbove });
  await page.evaluate(() => (window.isTheSamePage = true));
  const fetched = [];
  page.on("request", (request) =>
    fetched.push(...(new URL(request.url()).searchParams.get("names")?.split(",") ?? [])),
  );
  assert.ok(isGreen(...middleOf(await picture(page))));

  await untilNew(page, "scene", () => project.write("data/yard.map", yard(pillar)));
  assert.ok(isRed(...middleOf(await picture(page))));
  assert.match(await page.innerText("#build"), /yard\.dif: data\/yard\.map changed[^]*bsp\s+[\d.]+ ms/);

  fetched.length = 0;
  await untilNew(page, "scene", () => project.write("data/wall.png", plainImage(10, 10, 120)));
  assert.ok(isBlue(...middleOf(await picture(page))));
  assert.equal(fetched.length, 2, "the scene's description, and the image");
  assert.ok(page.url().endsWith(fromAbove));
  assert.ok(await page.evaluate(() => window.isTheSamePage));
  assert.match(await page.innerText("#limits"), /zones\s+1 \/ 256/);
});

test("the page goes to the map that was saved, unless it is told not to", async (t) => {
  const project = await viewed(t, { "yard.map": yard(), "zoo.map": yard() });
  const page = await project.open(browser, { hash: fromAbove });
  await untilNew(page, "subject", () => project.write("data/zoo.map", yard(pillar)));
  assert.equal(await page.inputValue("#subject"), "data/zoo.dif");
  await page.uncheck("#follow");
  await untilNew(page, "build", () => project.write("data/yard.map", yard(pillar)));
  await picture(page);
  assert.equal((await shown(page)).subject, "data/zoo.dif");
  await untilNew(page, "subject", () => page.selectOption("#subject", "data/yard.dif"));
  await page.waitForURL((url) => url.hash === fromAbove);
});

test("an error is listed over the last good model, stays text, and leads to its place", async (t) => {
  const project = await viewed(t, { "yard.map": yard(pillar), "zoo.map": yard() });
  const page = await project.open(browser, { hash: fromAbove });
  const name = "<img/src=x/onerror=alert(1)>";
  const broken = yard(box([192, 192, 0], [256, 256, 64], name));
  project.write("data/yard.map", broken);
  const card = page.locator(".problem.error");
  await card.waitFor();
  assert.ok((await card.innerText()).startsWith(`data/yard.map:${lineOf(broken, name)}\n`));
  assert.ok((await card.innerText()).includes(name));
  assert.equal(await page.locator("main img").count(), 0);
  assert.match(await page.innerText("#status"), /^1 error/);
  assert.ok(isRed(...middleOf(await picture(page))));

  // Also from another interior's picture.
  await untilNew(page, "subject", () => page.selectOption("#subject", "data/zoo.dif"));
  await card.click();
  await page.waitForURL((url) => url.hash.startsWith("#target=data/yard.dif") && url.hash.endsWith(":7,7,1"));

  project.write("data/yard.map", yard());
  await card.waitFor({ state: "detached" });
  assert.match(await page.innerText("#status"), /^Built at \d\d:\d\d:\d\d in/);
});

test("a leak is drawn as its trail, until it is mended", async (t) => {
  const holed = room.replace(box([-144, -144, 0], [-128, 144, 128]), box([-144, -144, 0], [-128, 64, 128]));
  const project = await viewed(t, { "hut.map": entity("worldspawn", {}, holed) + portal });
  const page = await project.open(browser, { hash: "#target=data/hut.dif&camera=0,-0.01,20:0,0,0" });
  const isTrail = (red, green, blue) => red === 255 && green === 32 && blue === 32;
  assert.ok(pixelsThat(await picture(page), isTrail) > 200);
  const before = await cameraOf(page);
  await page.locator("button.problem").first().click();
  assert.deepEqual((await cameraOf(page, before)).focus, [4.25, 0, 2]);
  await untilNew(page, "scene", () => project.write("data/hut.map", entity("worldspawn", {}, room) + portal));
  assert.equal(pixelsThat(await picture(page), isTrail), 0);
});

test("it says when the program has stopped, and carries on when that is back", async (t) => {
  const project = await viewed(t, { "yard.map": yard() });
  const page = await project.open(browser, { hash: fromAbove });
  await project.stop();
  await page.getByText("difbuild has stopped").waitFor();
  assert.ok(pixelsThat(await picture(page), isGreen) > 1000);
  project.write("data/yard.map", yard(pillar));
  await untilNew(page, "scene", () => project.view());
  assert.ok(await page.locator("#stopped").isHidden());
  assert.ok(isRed(...middleOf(await picture(page))));
});

test("an empty project says so, and shows its first map", async (t) => {
  const project = await viewed(t, {});
  const page = await project.open(browser);
  assert.match(await page.innerText("#notice"), /no map/);
  await untilNew(page, "scene", () => project.write("data/yard.map", yard()));
  await page.locator("#notice").waitFor({ state: "hidden" });
  assert.ok(pixelsThat(await picture(page), isGreen) > 1000);
});

test("without WebGL it says so, and still lists the problems", async (t) => {
  const plain = await launchBrowser("--disable-3d-apis");
  const project = await viewed(t, { "yard.map": yard(box([0, 0, 0], [8, 8, 8], "lost")) });
  const page = await project.open(plain);
  t.after(() => plain.close());
  assert.match(await page.innerText("#notice"), /no WebGL/);
  assert.match(await page.innerText("#problems"), /lost/);
});
