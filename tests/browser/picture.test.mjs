// What the page draws.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { box, entity, floor, isGreen, isRed, portal, room, viewed } from "./maps.mjs";
import { difference, launchBrowser, middleOf, picture, pixelsThat, Project } from "./support.mjs";

const browser = await launchBrowser();
after(() => browser.close());

/** Presses the key, and gives the picture once it has changed. */
async function afterKey(page, key) {
  const before = await picture(page);
  await page.keyboard.press(key);
  for (let tries = 0; tries < 100; ++tries) {
    const now = await picture(page);
    if (difference(before, now) > 0) return now;
  }
  assert.fail(`${key} changes nothing`);
}

test("it agrees with preview from the same camera, indoors and out", async (t) => {
  const project = Project.example(t, "village");
  const inn = "data/interiors/village/houses/inn/inn.dif";
  await project.view(inn);
  const page = await project.open(browser);
  await page.keyboard.press("m");
  const previewed = (camera, { width, height }, ...words) => {
    project.run("preview", inn, `--camera=${camera}`, `--size=${width}x${height}`, "-o", "seen.png", ...words);
    return PNG.sync.read(project.read("seen.png"));
  };
  for (const camera of ["-1,6.5,1.9:-8,9.5,1.3", "-12,-3,7:-4,8,3"]) {
    await page.goto(`${project.url}#target=${inn}&camera=${camera}`);
    const lit = await picture(page);
    const gap = difference(lit, previewed(camera, lit));
    t.diagnostic(`from ${camera} they differ by ${gap.toFixed(2)}`);
    assert.ok(gap < 1.5);
    // The comparison can tell: a fifth more light fails it.
    assert.ok(difference(lit, previewed(camera, lit, "--exposure=2.4")) > 1.5);
    const lightmaps = await afterKey(page, "3");
    assert.ok(difference(lightmaps, previewed(camera, lit, "--show=lightmaps")) < 1.5);
    await afterKey(page, "1");
  }
});

test("the alarm state, and each way of showing", async (t) => {
  const world = entity("worldspawn", { ambient_color: "200 200 200", emergency_ambient_color: "20 20 20" }, room);
  const project = await viewed(t, { "hut.map": world + portal });
  const page = await project.open(browser, { hash: "#target=data/hut.dif&camera=-3,0,2:2,0,0" });
  const normal = middleOf(await picture(page));
  assert.ok(isGreen(...normal));
  assert.ok(middleOf(await afterKey(page, "l"))[1] < normal[1] / 5);
  await afterKey(page, "l");

  const isPortal = (red, green, blue) => red > 100 && blue > 100 && green < 40;
  assert.ok(isGreen(...middleOf(await afterKey(page, "2"))));
  assert.deepEqual(middleOf(await afterKey(page, "3")), [200, 200, 200]);
  const lumels = await afterKey(page, "4");
  const [light, dark] = [208, 162].map((grey) => pixelsThat(lumels, (red) => Math.abs(red - grey) < 3));
  assert.ok(light > 10_000 && dark > 10_000, "lumels make a chequer");
  assert.ok(pixelsThat(await afterKey(page, "5"), isPortal) > 500);
  assert.equal(pixelsThat(await afterKey(page, "6"), isPortal), 0);
  const plain = await afterKey(page, "3");
  const isEdge = (red) => red < 170;
  assert.ok(pixelsThat(await afterKey(page, "g"), isEdge) > pixelsThat(plain, isEdge) + 300);
});

test("a level is chosen by hand, or by the distance", async (t) => {
  const level = (number, texture) =>
    entity(
      "worldspawn",
      { detail_number: number, min_pixels: 100 - 90 * number },
      box([-32, -32, -32], [32, 32, 32], texture),
    );
  const project = await viewed(t, { "post_0.map": level(0, "wall"), "post_1.map": level(1, "floor") });
  const page = await project.open(browser);
  const colourFrom = async (distance) => {
    await page.goto(`${project.url}#target=data/post.dif&camera=0,${-distance},0:0,0,0`);
    return middleOf(await picture(page));
  };
  assert.ok(isRed(...(await colourFrom(20))));
  await page.selectOption("#level", "1");
  assert.ok(isGreen(...(await colourFrom(3))));
  // The sphere's radius is 1.73, and the picture is 560 wide, so it covers 100 pixels at a distance of 4.85.
  await page.selectOption("#level", "by distance");
  assert.ok(isRed(...(await colourFrom(4.7))));
  assert.ok(isGreen(...(await colourFrom(5))));
});

test("a platform follows its path, and lights, entities and triggers have markers", async (t) => {
  const project = await viewed(t, {
    "lift.map":
      entity("worldspawn", {}, floor) +
      entity("door_elevator", { name: "lift" }, box([-32, -32, 0], [32, 32, 8])) +
      entity("path_node", { origin: "0 200 16", next_time: 100 }) +
      entity("path_node", { origin: "128 200 16", next_time: 600_000 }) +
      entity("path_node", { origin: "128 200 16", next_time: 100 }) +
      entity("trigger", { name: "call" }, box([-160, -160, 0], [-96, -96, 32], "TRIGGER")) +
      entity("light_omni", { origin: "-128 128 64", color: "0 0 0" }) +
      entity("Gem", { origin: "128 -128 16", game_class: "Item" }),
  });
  const page = await project.open(browser, { hash: "#target=data/lift.dif&camera=0,-0.01,12:0,0,0" });
  const marked = await picture(page);
  for (const colour of [
    [255, 224, 89],
    [89, 209, 255],
    [102, 242, 140],
  ]) {
    const isMarker = (...seen) => seen.every((value, i) => Math.abs(value - colour[i]) < 3);
    assert.ok(pixelsThat(marked, isMarker) > 10, `there is a marker of ${colour}`);
  }
  const atRest = await afterKey(page, "m");
  assert.ok(isRed(...middleOf(atRest)));
  let moved = await afterKey(page, "p");
  for (let tries = 0; tries < 100 && !isGreen(...middleOf(moved)); ++tries) moved = await picture(page);
  assert.ok(isGreen(...middleOf(moved)));
  assert.ok(pixelsThat(moved, isRed) > 1000, "it has gone elsewhere");
});

test("a mission shows its interiors in their places, with a draw call for each material of each", async (t) => {
  const posts = Array.from({ length: 50 }, (_, i) => box([i * 16, 64, 0], [i * 16 + 8, 72, 32])).join("");
  const instance = (file, position, rotation) =>
    `new InteriorInstance() { interiorFile = "./${file}.dif"; position = "${position}"; rotation = "${rotation}"; };\n`;
  const project = await viewed(
    t,
    {
      "ground.map": entity("worldspawn", {}, floor + posts),
      "beam.map": entity("worldspawn", {}, box([-16, 96, 0], [16, 160, 16])),
      "yard.mis": `new SimGroup(MissionGroup) {\n${instance("ground", "0 0 0", "1 0 0 0")}${instance("beam", "-2 -3 0", "0 0 1 90")}};\n`,
    },
    "data/yard.mis",
  );
  const page = await project.open(browser, { hash: "#target=data/yard.mis&camera=2,-3.01,9:2,-3,0" });
  assert.ok(isRed(...middleOf(await picture(page))));
  await page.keyboard.press("m");
  await page.getByText("The picture takes 3 draw calls.").waitFor({ state: "attached" });
});
