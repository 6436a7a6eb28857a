// The browser's side of the benchmark's row `viewer`. It prints a figure a line, each after its name.
//
//   bench.mjs load FOLDER RUNS [OPTION...]       from opening the page to the first picture
//   bench.mjs live FOLDER RUNS MAP OTHER_TEXT    saves OTHER_TEXT and the map's own text in turn
import { launchBrowser, nextFrames, Project, untilNew } from "./support.mjs";

const [work, folder, runs, ...rest] = process.argv.slice(2);
const endings = [];
const run = { after: (ending) => endings.push(ending) };
const browser = await launchBrowser();
const project = new Project(run, folder);

function report(name, values) {
  console.log(name, values.sort((a, b) => a - b)[Math.floor(values.length / 2)]);
}

function lastLoad(page) {
  return page.evaluate(() => {
    const [mark] = performance.getEntriesByName("loaded");
    return {
      sinceOpening: mark.startTime,
      sinceBuild: performance.timeOrigin + mark.startTime - mark.detail.buildEndedMs,
    };
  });
}

async function load() {
  const [loaded, drawn, calls] = [[], [], []];
  for (let i = 0; i < Number(runs); ++i) {
    // A program that has just started has prepared nothing for the page.
    await project.view(...rest);
    const page = await project.open(browser, { width: 1280, height: 800 });
    loaded.push((await lastLoad(page)).sinceOpening);
    await nextFrames(page);
    // Reading a pixel waits until the picture is really there.
    drawn.push(
      await page.evaluate(() => {
        const gl = document.getElementById("canvas").getContext("webgl2");
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
        return performance.now();
      }),
    );
    calls.push(Number((await page.textContent("#draw-calls")).replace(/\D/g, "")));
    await page.close();
    await project.stop();
  }
  report("loaded", loaded);
  report("drawn", drawn);
  report("calls", calls);
}

async function live([map, other]) {
  const texts = [project.read(other), project.read(map)];
  await project.view(map);
  const page = await project.open(browser, { width: 1280, height: 800 });
  const fetched = () =>
    page.evaluate(() =>
      performance
        .getEntriesByType("resource")
        .filter(({ name }) => name.includes("/blobs"))
        .reduce((sum, entry) => sum + entry.encodedBodySize, 0),
    );
  report("first-bytes", [await fetched()]);
  const [times, bytes] = [[], []];
  for (let i = 0; i < Number(runs); ++i) {
    await page.waitForTimeout(1000);
    await page.evaluate(() => performance.clearResourceTimings());
    await untilNew(page, "scene", () => project.write(map, texts[i % 2]));
    times.push((await lastLoad(page)).sinceBuild);
    bytes.push(await fetched());
  }
  report("ms", times);
  report("bytes", bytes);
}

await (work === "load" ? load() : live(rest));
for (const ending of endings) await ending();
await browser.close();
