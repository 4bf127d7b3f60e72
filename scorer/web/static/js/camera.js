// The camera's corner of the page: the picture, and the watcher's state in words.

import { openCameraCheck } from "./camera-check.js";
import { button, byId, h, redraw } from "./dom.js";
import { DEVICE, feed } from "./feeder.js";
import { icon } from "./icons.js";
import { once, request } from "./link.js";
import { liveView } from "./live.js";
import { words } from "./words.js";

const view = liveView();
const status = h("p", { id: "status" });
const empty = h("div", { class: "no-picture" });
const tools = h("div", { class: "row tools" });
byId("camera").append(status, h("div", { class: "screen" }, empty, view), tools);

function emptyScreen({ source, feeder }) {
  if (source === "browser" && !feeder) return button("feed", feed, { class: "primary" }, words.useThisDevice);
  return [icon("camera"), source === "none" && h("p", {}, words.byHand)];
}

function toolButtons({ source, paused }, playing, abandoned) {
  const felt = { class: "on-felt" };
  const pauser = () => request("PATCH", "/api/camera", { paused: !paused });
  const reader = once({}, "/api/camera/read");
  const watching = playing && source !== "none";
  return [
    abandoned && button("take-over", feed, { class: "primary" }, words.useThisDevice),
    watching && button("read", reader, felt, icon("eye"), words.readNow),
    (watching || paused) &&
      button("pause", pauser, felt, icon(paused ? "play" : "pause"), paused ? words.goOn : words.pause),
    button("camera", openCameraCheck, felt, icon("camera"), playing ? words.camera : words.cameraCheck),
  ];
}

export function drawCamera({ camera, match }) {
  const state = camera.paused ? "paused" : camera.status;
  const playing = Boolean(match && !match.finished);
  status.dataset.status = state;
  redraw(status, [state, camera.recording], () => [
    words.statuses[state],
    camera.recording && h("small", { id: "recording" }, icon("record"), words.recording),
  ]);
  redraw(empty, [camera.source, camera.feeder], () => emptyScreen(camera));
  const abandoned = state === "camera_lost" && Boolean(camera.feeder) && camera.feeder !== DEVICE;
  redraw(tools, [camera.source, camera.paused, playing, abandoned], () =>
    toolButtons(camera, playing, abandoned),
  );
}
