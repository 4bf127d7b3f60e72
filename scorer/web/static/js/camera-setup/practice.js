// The practice throw: what the referee read, or one piece of advice. The zone and the mirror are folded away.

import { cameraStatus, pictureFault } from "../camera-status.js";
import { button, h, redraw } from "../dom.js";
import { icon } from "../icons.js";
import { request } from "../link.js";
import { liveView } from "../live.js";
import { pigPair, rollName } from "../pigs.js";
import texts from "../words/camera-setup.js";
import { errorText } from "../words/errors/index.js";
import { words as gameWords, translated } from "../words.js";
import { allowDragging, zoneControls } from "../zone.js";

/** @typedef {import("pigscore").State} State */

const words = translated(texts);
const NO_PICTURE = ["no_camera", "starting", "camera_lost", "video_ended"];
const view = liveView();
allowDragging(view);

/**
 * The one thing to change, if there is one. An empty table is no fault.
 * @param {State["camera"]} camera
 * @param {import("./check.js").Check["findings"]} findings
 */
function advice(camera, findings) {
  if (NO_PICTURE.includes(camera.status) || camera.paused)
    return camera.trouble ? errorText(camera.trouble) : cameraStatus(camera);
  if (camera.picture_fault) return pictureFault(camera);
  if (!findings?.advice || (findings.advice === "pigs" && findings.pigs === 0)) return null;
  return gameWords.cameraAdvice[/** @type {keyof typeof gameWords.cameraAdvice} */ (findings.advice)];
}

/** @param {NonNullable<State["practice"]>} thrown */
function reading(thrown) {
  const poses = thrown.poses?.map((pose) => gameWords.poses[pose]).join(" + ");
  return h(
    "div",
    { id: "practice-reading" },
    pigPair(thrown),
    h(
      "p",
      {},
      h("small", { class: "soft" }, words.iRead),
      h("b", {}, rollName(thrown.roll)),
      [poses, thrown.points && gameWords.points(thrown.points)].filter(Boolean).join(" · "),
    ),
  );
}

/** @param {State["camera"]} camera */
function mirrorControl({ mirrored }) {
  const onchange = async () => {
    if (!(await request("PATCH", "/api/camera", { mirrored: box.checked }))) box.checked = mirrored;
  };
  const box = h("input", { type: "checkbox", checked: mirrored, "data-key": "mirrored", onchange });
  return [h("label", { class: "row" }, box, gameWords.mirrored), h("p", { class: "soft" }, words.mirrorHelp)];
}

export class Practice {
  #verdict = h("div", { class: "stack", role: "status" });
  #settings = h("div", { class: "stack" });
  #summary = h("summary", { "data-key": "adjust" });
  element = h(
    "div",
    { class: "checks" },
    view,
    this.#verdict,
    h("details", {}, this.#summary, this.#settings),
  );
  /** @type {number | undefined} the throw that the player says was misread */
  #disputed;
  #steps;

  /** @param {{ done: () => void, back: () => void }} steps */
  constructor(steps) {
    this.#steps = steps;
  }

  /** @param {State["practice"]} thrown @param {string | null} fault */
  #verdictOn(thrown, fault) {
    const { done, back } = this.#steps;
    const dispute = () => {
      this.#disputed = thrown?.id;
      dispatchEvent(new Event("redraw"));
    };
    const isRead = thrown?.roll && thrown.id !== this.#disputed;
    const doubt = thrown?.question && `${words.notSure} ${fault ?? ""}`;
    const tip = isRead ? doubt : (fault ?? (thrown && words.tryAgain));
    return [
      isRead ? reading(thrown) : h("p", { class: "prompt" }, words.throwOnce),
      tip && h("p", { id: "advice", class: "warning" }, icon("warning"), tip),
      isRead && button("practice-done", done, { class: "primary" }, icon("check"), words.right),
      h(
        "div",
        { class: "row" },
        isRead
          ? button("practice-wrong", dispute, {}, words.wrong)
          : button("practice-skip", done, {}, words.skip),
        button("other-camera", back, {}, icon("camera"), words.otherCamera),
      ),
    ];
  }

  /** @param {State} state @param {import("./check.js").Check["findings"]} findings */
  draw({ camera, practice }, findings) {
    const fault = advice(camera, findings);
    redraw(this.#verdict, [practice, fault, this.#disputed], () => this.#verdictOn(practice, fault));
    redraw(this.#summary, null, () => words.adjust);
    redraw(this.#settings, [camera.zone, camera.mirrored], () => [
      zoneControls(camera.zone),
      mirrorControl(camera),
    ]);
  }
}
