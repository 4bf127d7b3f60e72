// The camera's corner of the page: the picture, and the referee's status in words.

import { openCameraSetup } from "./camera-setup/steps.js";
import { cameraStatus, pictureFault } from "./camera-status.js";
import { closeDialog, closing, openDialog } from "./dialog.js";
import { button, byId, h, redraw } from "./dom.js";
import { DEVICE, feed } from "./feeder.js";
import { icon } from "./icons.js";
import { link, request, send } from "./link.js";
import { liveView } from "./live.js";
import { words } from "./words.js";
import { errorText } from "./words/errors/index.js";

const READ_PATH = "/api/camera/read";
const view = liveView();
const status = h("p", { id: "status" });
const empty = h("div", { class: "no-picture" });
const tools = h("div", { class: "row tools" });
byId("camera").append(status, h("div", { class: "screen" }, empty, view), tools);

function emptyScreen({ source, feeder }) {
  if (source === "browser" && !feeder) return button("feed", feed, { class: "primary" }, words.useThisDevice);
  return [icon("camera"), source === "none" && h("p", {}, words.byHand)];
}

function readNow() {
  const { revision } = link.state;
  const again = closing(() => send({ again: true, revision }, READ_PATH));
  const ask = () =>
    openDialog("small", words.alreadyScored, [
      h("p", {}, words.alreadyScoredHelp),
      button("read-again", again, {}, icon("plus"), words.scoreAgain),
      button("cancel", closeDialog, { class: "primary", autofocus: true }, words.cancel),
    ]);
  send({}, READ_PATH, { already_scored: ask });
}

function toolButtons({ source, paused }, playing, abandoned) {
  const felt = { class: "on-felt" };
  const pauser = () => request("PATCH", "/api/camera", { paused: !paused });
  const watching = playing && source !== "none";
  return [
    abandoned && button("take-over", feed, { class: "primary" }, words.useThisDevice),
    watching && button("read", readNow, { ...felt, "data-once": true }, icon("eye"), words.readNow),
    (watching || paused) &&
      button("pause", pauser, felt, icon(paused ? "play" : "pause"), paused ? words.goOn : words.pause),
    button("camera", openCameraSetup, felt, icon("camera"), playing ? words.camera : words.cameraCheck),
  ];
}

export function drawCamera({ camera, match, activity }) {
  const scoring = !(activity in words.activities);
  const state = camera.paused || (!scoring && camera.status === "throw") ? "paused" : camera.status;
  const playing = Boolean(match && !match.finished && scoring);
  const cause = pictureFault(camera) ?? (state === "camera_lost" && camera.trouble && errorText(camera.trouble));
  status.dataset.status = state;
  redraw(status, [cameraStatus(camera, activity), cause, camera.recording, camera.hidden], () => [
    cameraStatus(camera, activity),
    cause && h("small", { id: "camera-cause" }, cause),
    camera.hidden && state !== "camera_lost" && h("small", { id: "feeder-hidden" }, words.feederHidden),
    camera.recording && h("small", { id: "recording" }, icon("record"), words.recording),
  ]);
  redraw(empty, [camera.source, camera.feeder], () => emptyScreen(camera));
  const abandoned = state === "camera_lost" && Boolean(camera.feeder) && camera.feeder !== DEVICE;
  redraw(tools, [camera.source, camera.paused, playing, abandoned], () =>
    toolButtons(camera, playing, abandoned),
  );
}
