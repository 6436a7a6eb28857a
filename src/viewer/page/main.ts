// Keeps the page in step with the server: it waits for each new state, and shows it.
import { readAddress, writeAddress } from "./address";
import type { Viewpoint } from "./camera";
import { element, whenChanged } from "./dom";
import { blobsOf } from "./drawing/world";
import { showBuild } from "./panel/build";
import { showStatus, showStopped, showSubjects } from "./panel/header";
import { showLimits } from "./panel/limits";
import { showProblems } from "./panel/problems";
import { showNothingSelected } from "./panel/selection";
import type { Problem, Scene, State } from "./protocol";
import { Blobs, nextState, Refusal } from "./server";
import { Toolbar } from "./toolbar";
import { Viewport } from "./viewport";

const retryMs = 500;
// Browsers refuse to change the address many times a second.
const addressDelayMs = 200;

const emptyScene: Scene = {
  toSun: [0, 0, 1],
  sun: [0, 0, 0],
  sky: [0, 0, 0],
  exposure: 1,
  interiors: [],
  instances: [],
  markers: [],
  leaks: [],
};

function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** A browser allows only a few requests to one server, so a tab that nobody sees must not keep one open. */
async function untilVisible(): Promise<void> {
  while (document.hidden)
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
}

class Page {
  private readonly blobs = new Blobs();
  private readonly toolbar = new Toolbar(() => this.lookChanged());
  private readonly viewport = this.makeViewport();
  /** Where each subject was last seen from. */
  private readonly cameras = new Map<string, Viewpoint>();
  private wanted = "";
  private state?: State;
  private scene = emptyScene;
  /** What `scene` was loaded for: its name and the switches that change what is loaded. */
  private loadedFor = "";
  private request = new AbortController();
  private toVisit?: Problem;
  private addressTimer?: number;

  private readonly showSubjects = whenChanged(showSubjects);
  private readonly showBuild = whenChanged(showBuild);
  private readonly showProblems = whenChanged(([problems, elsewhere]: [Problem[], string[]]) => {
    showProblems(problems, elsewhere, (problem) => this.visit(problem));
  });

  constructor() {
    showNothingSelected();
    const list = element("subject", HTMLSelectElement);
    list.addEventListener("change", () => this.choose(list.value));
    addEventListener("hashchange", (event) => this.followAddress(event.newURL));
    this.followAddress(location.href);
  }

  async run(): Promise<never> {
    let revision = "";
    for (;;) {
      await untilVisible();
      if (this.request.signal.aborted) [this.request, revision] = [new AbortController(), ""];
      try {
        const state = await nextState(this.wanted, revision, this.request.signal);
        await this.show(state);
        revision = state.revision;
      } catch (error) {
        revision = "";
        if (this.request.signal.aborted) continue;
        // A refusal means that a newer build has overtaken this one.
        if (error instanceof TypeError) showStopped();
        else if (!(error instanceof Refusal)) console.error(error);
        await pause(error instanceof Refusal ? retryMs / 5 : retryMs);
      }
    }
  }

  private makeViewport(): Viewport | undefined {
    try {
      return new Viewport(this.blobs, this.toolbar, () => this.cameraMoved());
    } catch {
      for (const id of ["canvas", "tools", "hints", "selection-section"]) element(id, HTMLElement).hidden = true;
      return undefined;
    }
  }

  private choose(subject: string): void {
    this.wanted = subject;
    this.request.abort();
  }

  private lookChanged(): void {
    if (this.state && this.keyFor(this.state) !== this.loadedFor) this.request.abort();
    this.viewport?.redraw();
  }

  private followAddress(url: string): void {
    const { target, camera } = readAddress(url);
    if (camera) this.cameras.set(target, camera);
    if (camera && target === this.state?.subject) this.viewport?.camera.jumpTo(camera);
    this.choose(target);
  }

  private cameraMoved(): void {
    if (this.state && this.viewport) this.cameras.set(this.state.subject, this.viewport.camera.viewpoint);
    this.keepAddress();
  }

  private keepAddress(): void {
    clearTimeout(this.addressTimer);
    this.addressTimer = setTimeout(() => {
      const target = this.state?.subject;
      if (target && target === this.wanted) writeAddress({ target, camera: this.cameras.get(target) });
    }, addressDelayMs);
  }

  private visit(problem: Problem): void {
    if (problem.box) this.viewport?.visit(problem.box);
    else this.choose(problem.subject);
    this.toVisit = problem.box ? undefined : problem;
  }

  private keyFor(state: State): string {
    const { show, wireframe } = this.toolbar.look;
    return JSON.stringify([state.subject, state.scene, show, wireframe]);
  }

  /** The interior that was just saved, if the picture does not hold it. */
  private savedElsewhere({ build }: State): string | undefined {
    if (!element("follow", HTMLInputElement).checked || !this.state || build.endedMs === this.state.build.endedMs)
      return undefined;
    return this.scene.interiors.some((interior) => build.saved.includes(interior.path)) ? undefined : build.saved.at(0);
  }

  private async show(state: State): Promise<void> {
    const before = this.state;
    if (before && before.page !== state.page) location.reload();
    showStatus(state);
    // A program that has just started knows of no subject yet, and the old picture is better than none.
    if (state.building && state.build.number === 0) {
      if (!before) this.notify("Building…");
      return;
    }
    const saved = state.subject === before?.subject ? this.savedElsewhere(state) : undefined;
    if (this.keyFor(state) !== this.loadedFor) await this.load(state);
    this.state = state;
    if (state.subject !== "" && !this.request.signal.aborted) this.wanted = state.subject;
    this.placeCamera(state, before);
    this.keepAddress();

    const shown = new Set([state.subject, ...this.scene.interiors.map((interior) => interior.path)]);
    const troubled = new Set(state.problems.map((problem) => problem.subject));
    this.showProblems([
      state.problems,
      state.subjects.map(({ name }) => name).filter((name) => troubled.has(name) && !shown.has(name)),
    ]);
    this.showSubjects({ subjects: state.subjects, subject: state.subject });
    this.showBuild(state.build);
    this.notify(this.noticeFor(state));
    if (saved) this.choose(saved);
    // For tests and the benchmark.
    document.body.dataset.shown = JSON.stringify({
      subject: state.subject,
      scene: state.scene,
      build: state.build.number,
      building: state.building,
    });
  }

  private async load(state: State): Promise<void> {
    const key = this.keyFor(state);
    let scene = emptyScene;
    if (state.scene !== "") {
      await this.blobs.fetch([state.scene]);
      scene = JSON.parse(new TextDecoder().decode(this.blobs.get(state.scene))) as Scene;
    }
    const needed = new Set([state.scene, ...(this.viewport ? blobsOf(scene, this.toolbar.look.show) : [])]);
    needed.delete("");
    await this.blobs.fetch(needed);
    if (key !== this.keyFor(state)) throw new Refusal("the switches have changed meanwhile");
    await this.viewport?.show(state.subject, scene);
    this.blobs.keepOnly(needed);
    if (state.scene !== this.state?.scene) {
      this.viewport?.select([]);
      showLimits(scene.interiors);
      performance.clearMarks();
      performance.mark("loaded", { detail: { buildEndedMs: state.build.endedMs } });
    }
    this.scene = scene;
    this.loadedFor = key;
  }

  private placeCamera(state: State, before?: State): void {
    const known = this.cameras.get(state.subject);
    if (!known) this.viewport?.frameAll("jumpTo");
    else if (state.subject !== before?.subject) this.viewport?.camera.jumpTo(known);
    const sought = this.toVisit;
    if (sought?.subject !== state.subject) return;
    this.toVisit = undefined;
    const box = state.problems.find((problem) => problem.file === sought.file && problem.line === sought.line)?.box;
    if (box) this.viewport?.visit(box);
  }

  private noticeFor(state: State): string {
    if (!this.viewport)
      return "This browser has no WebGL 2, so the level cannot be drawn. Turn on its graphics acceleration, or use another. The panel still follows each build.";
    if (state.subject === "")
      return state.problems.length > 0
        ? "Nothing can be built; see the problems."
        : "There is no map in this project yet. Save one, and it will show here.";
    const isEmpty = this.scene.interiors.every((interior) => interior.levels.length === 0);
    return isEmpty
      ? state.problems.length > 0
        ? "There is no model to show yet; see the problems."
        : "This has no interiors."
      : "";
  }

  private notify(text: string): void {
    const notice = element("notice", HTMLElement);
    notice.textContent = text;
    notice.hidden = text === "";
  }
}

void new Page().run();
