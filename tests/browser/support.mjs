// The real program in a real folder, and a real browser. `./dev page` sets the two variables.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

const program = process.env.DIFBUILD_PROGRAM;
const source = process.env.DIFBUILD_SOURCE;

export function launchBrowser(...flags) {
  return chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    // It draws without a graphics card, and talks to nothing but the page's server.
    args: [
      "--enable-unsafe-swiftshader",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      ...flags,
    ],
  });
}

export class Project {
  /** Without a folder, it is a new one, which goes when the test ends. */
  constructor(test, folder) {
    this.test = test;
    this.folder = folder ?? mkdtempSync(join(tmpdir(), "difbuild-view-"));
    test.after(async () => {
      await this.stop();
      if (!folder) rmSync(this.folder, { recursive: true });
    });
  }

  static example(test, name) {
    const project = new Project(test);
    cpSync(join(source, "examples", name), project.folder, {
      recursive: true,
      filter: (path) => !/\.dif$|\.difbuild$/.test(path),
    });
    return project;
  }

  read(path) {
    return readFileSync(join(this.folder, path));
  }

  write(path, bytes) {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    writeFileSync(join(this.folder, path), bytes);
  }

  run(...words) {
    return execFileSync(program, words, { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
  }

  /** Starts `difbuild view`, and waits for its first build. */
  async view(...words) {
    this.child = spawn(program, ["view", "--no-open", "--json", ...words], {
      cwd: this.folder,
      stdio: ["ignore", "pipe", "ignore"],
    });
    await new Promise((resolve, reject) => {
      this.child.on("exit", (status) => reject(new Error(`difbuild view ended with ${status}`)));
      createInterface(this.child.stdout).on("line", (line) => {
        const event = JSON.parse(line);
        if (event.event === "serving") this.url = event.url;
        if (event.event === "done") resolve();
      });
    });
  }

  async stop() {
    if (!this.child || this.child.exitCode !== null) return;
    this.child.kill("SIGINT");
    await once(this.child, "exit");
  }

  /** Opens the page, and waits until it shows something. An error in the page fails the test. */
  async open(browser, { hash = "", width = 900, height = 520, motion = "reduce" } = {}) {
    const page = await browser.newPage({ viewport: { width, height }, reducedMotion: motion });
    const faults = [];
    page.setDefaultTimeout(30_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      const isExpected = /Failed to load resource|WebGL context/.test(message.text());
      if (message.type() === "error" && !isExpected) faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!request.url().startsWith(this.url)) faults.push(`it asked for ${request.url()}`);
    });
    this.test.after(async () => {
      await page.close();
      if (faults.length > 0) throw new Error(faults.join("\n"));
    });
    await page.goto(this.url + hash);
    await page.waitForFunction(() => document.body.dataset.shown);
    return page;
  }
}

/** The subject, the scene and the number of the build that the page shows. */
export function shown(page) {
  return page.evaluate(() => JSON.parse(document.body.dataset.shown));
}

/** Does `change`, and waits until the page shows another value for `key`. */
export async function untilNew(page, key, change) {
  const before = (await shown(page))[key];
  await change();
  await page.waitForFunction(
    ([name, old]) => {
      const now = JSON.parse(document.body.dataset.shown);
      return now[name] !== old && !now.building;
    },
    [key, before],
  );
}

export function nextFrames(page) {
  return page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}

/** What the canvas shows, without the switches that lie over it. */
export async function picture(page) {
  const hide = (how) =>
    page.evaluate((visibility) => {
      for (const id of ["tools", "hints", "crosshair"]) document.getElementById(id).style.visibility = visibility;
    }, how);
  await hide("hidden");
  await nextFrames(page);
  const bytes = await page.screenshot({ clip: await page.locator("#canvas").boundingBox() });
  await hide("");
  return PNG.sync.read(bytes);
}

/** The mean difference of a channel, from 0 to 255. */
export function difference(a, b) {
  let sum = 0;
  for (let i = 0; i < a.data.length; ++i) sum += Math.abs(a.data[i] - b.data[i]);
  return sum / (3 * a.width * a.height);
}

/** How many pixels pass the test, which gets red, green and blue. */
export function pixelsThat(image, passes) {
  let count = 0;
  for (let i = 0; i < image.data.length; i += 4) count += Number(passes(...image.data.subarray(i, i + 3)));
  return count;
}

export function middleOf(image) {
  const at = 4 * (Math.floor(image.height / 2) * image.width + Math.floor(image.width / 2));
  return [...image.data.subarray(at, at + 3)];
}

export function plainImage(red, green, blue) {
  const image = new PNG({ width: 16, height: 16 });
  for (let i = 0; i < image.data.length; i += 4) image.data.set([red, green, blue, 255], i);
  return PNG.sync.write(image);
}

/** The eye and the focus that the address holds, once it has another camera than `old`. */
export async function cameraOf(page, old) {
  await page.waitForFunction((text) => /camera=/.test(location.hash) && !location.hash.endsWith(`=${text}`), old?.text);
  const text = new URL(page.url()).hash.split("camera=")[1];
  const [eye, focus] = text.split(":").map((point) => point.split(",").map(Number));
  return { text, eye, focus };
}
