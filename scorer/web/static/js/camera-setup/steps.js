// Setting up the camera: choosing one, then a practice throw. It is a newcomer's first screen, and a dialog later.

import { closeDialog, openDialog } from "../dialog.js";
import { byId, h, redraw } from "../dom.js";
import { link } from "../link.js";
import texts from "../words/camera-setup.js";
import { translated } from "../words.js";
import { Check } from "./check.js";
import { CameraChoice } from "./choice.js";
import { Practice } from "./practice.js";

/** @typedef {import("pigscore").State} State */

const words = translated(texts);

class Steps {
  element = h("div", { class: "stack" });
  /** @type {CameraChoice | Practice} */
  step;
  /** @type {Check | null} */
  #check = null;
  #onDone;

  /** @param {boolean} hasCamera @param {() => void} onDone */
  constructor(hasCamera, onDone) {
    this.#onDone = onDone;
    this.step = hasCamera ? this.#practice() : this.#choice();
  }

  get title() {
    return this.step instanceof Practice ? words.practice : words.whichCamera;
  }

  /** @returns {Practice} */
  #practice() {
    return new Practice({ done: this.#onDone, back: () => this.#show(this.#choice()) });
  }

  /** @returns {CameraChoice} */
  #choice() {
    const next = () => (choice.kind === "none" ? this.#onDone() : this.#show(this.#practice()));
    const choice = new CameraChoice(next, () => this.step === choice && this.element.isConnected);
    return choice;
  }

  /** @param {CameraChoice | Practice} step */
  #show(step) {
    this.step = step;
    dispatchEvent(new Event("redraw"));
  }

  /** @param {State} state */
  draw(state) {
    if (this.step instanceof CameraChoice && this.step.hasNewFeeder) this.step = this.#practice();
    const { step } = this;
    if (step instanceof Practice) this.#check ??= new Check();
    if (this.#check?.isOver(state)) return this.#onDone();
    if (step instanceof Practice) {
      redraw(this.element, null, () => step.element);
      step.draw(state, this.#check?.findings ?? null);
    } else {
      const { kind, webcams, links, address } = step;
      redraw(this.element, [kind, webcams, links, address, state.camera.trouble], () => step.draw());
    }
  }

  close() {
    this.#check?.end();
    this.#check = null;
  }
}

/** @type {Steps | null} */
let firstRun = null;
let isIntroduced = false;
/** @type {Steps | null} */
let inDialog = null;

export const isSettingUpCamera = () => Boolean(firstRun ?? inDialog);

export function openCameraSetup() {
  if (firstRun && !byId("table").hidden) return closeDialog();
  const steps = new Steps(link.state.camera.source !== "none", closeDialog);
  inDialog = steps;
  openDialog(
    "camera",
    () => steps.title,
    (/** @type {HTMLElement} */ body) => {
      redraw(body, null, () => steps.element);
      steps.draw(link.state);
    },
  );
}

byId("dialog").addEventListener("close", () => {
  if (inDialog?.element.isConnected && byId("dialog").hasAttribute("open")) return;
  inDialog?.close();
  inDialog = null;
});

addEventListener("pagehide", () => (firstRun ?? inDialog)?.close());

function finishFirstRun() {
  isIntroduced = true;
  queueMicrotask(() => dispatchEvent(new Event("redraw")));
}

/**
 * Draws the first screen while nobody has chosen a camera, and says whether it is shown.
 * @param {State} state
 */
export function drawFirstRun(state) {
  const card = byId("first-run");
  const isUnderWay = firstRun && !(firstRun.step instanceof CameraChoice && !firstRun.step.kind);
  card.hidden = isIntroduced || Boolean(state.match) || (state.camera.chosen && !isUnderWay);
  if (card.hidden) {
    firstRun?.close();
    firstRun = null;
    return false;
  }
  firstRun ??= new Steps(false, finishFirstRun);
  const steps = firstRun;
  steps.draw(state);
  if (!steps.element.isConnected) card.replaceChildren(h("h1", {}), steps.element);
  redraw(card.children[0], steps.title, () => steps.title);
  return true;
}
