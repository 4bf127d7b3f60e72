// Three steps for a newcomer. They stand beside the first screen until a match has been played.

import { openCameraCheck } from "../camera-check.js";
import { button, byId, h, redraw } from "../dom.js";
import { icon } from "../icons.js";
import { pigPair, throwOf } from "../pigs.js";
import { prefer, preferences } from "../preferences.js";
import { words } from "../words.js";
import { openHowToPlay } from "./how-to-play.js";

const PIGS = {
  place: ["trotter", "side_dot"],
  check: ["trotter", "side_dot"],
  throw: ["razorback", "snouter"],
};

function step([name, poses], at) {
  const { title, text } = words.firstRun[name];
  const scene = h("img", { src: `/static/steps/${name}.svg`, alt: "" });
  return h(
    "li",
    {},
    h("span", { class: `scene ${name}` }, scene, pigPair(throwOf(poses))),
    h("p", {}, h("b", {}, `${at + 1}. ${title}`), h("span", {}, text)),
  );
}

export function drawFirstRun({ lobby }) {
  const card = byId("first-run");
  card.hidden = !lobby || Boolean(lobby.latest) || preferences.introduced;
  if (card.hidden) return;
  const dismiss = () => prefer({ introduced: true });
  redraw(card, null, () => [
    h(
      "div",
      { class: "card-head" },
      h("h2", {}, words.firstRun.title),
      button("first-run-close", dismiss, { "aria-label": words.close }, icon("close")),
    ),
    h("ol", {}, Object.entries(PIGS).map(step)),
    h(
      "div",
      { class: "row" },
      button("first-run-camera", openCameraCheck, {}, icon("camera"), words.firstRun.check.title),
      button("first-run-help", () => openHowToPlay(), {}, icon("help"), words.howToPlay),
    ),
  ]);
}
