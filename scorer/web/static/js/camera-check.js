// Choosing the camera, and checking what it sees.

import { openDialog, refreshDialog } from "./dialog.js";
import { button, h, redraw } from "./dom.js";
import { DEVICE, feed, pause } from "./feeder.js";
import { icon } from "./icons.js";
import { link, request } from "./link.js";
import { liveView } from "./live.js";
import { words } from "./words.js";
import { errorText } from "./words/errors/index.js";
import { allowDragging, zoneControls } from "./zone.js";

const CHECK_MS = 1000;
const view = liveView();
allowDragging(view);

function sourceButtons({ source, given, feeder, trouble }, webcams) {
  const choose = (name) => () => request("PUT", "/api/camera", { source: name });
  const option = (name, text, chosen = name === source, act = choose(name)) =>
    button(`source-${name}`, act, { "aria-pressed": chosen }, chosen && icon("check"), text);
  // The list takes a few seconds to come.
  const unlisted = /^\d+$/.test(source) && !webcams.some(({ index }) => `${index}` === source);
  const options = [
    given && option("given", given),
    unlisted && option(source, `${words.camera} ${source}`),
    webcams.map(({ index, name }) => option(`${index}`, name)),
    option("browser", words.thisDevice, feeder === DEVICE, feed),
    feeder && feeder !== DEVICE && h("span", { class: "button chosen" }, icon("check"), words.otherDevice),
    option("none", words.statuses.no_camera),
  ];
  return [h("div", { class: "row" }, options), trouble && h("p", { class: "soft" }, errorText(trouble))];
}

// What is good already, and the one thing to change next.
function findings(check) {
  const passed = { ...check, pigs: check.pigs === 2 };
  const finding = (kind, sign, text) => h("li", { class: kind }, icon(sign), text);
  return h(
    "ul",
    { class: "findings" },
    check.advice && finding("poor", "warning", words.cameraAdvice[check.advice]),
    Object.entries(words.checks).map(([name, text]) => passed[name] && finding("good", "check", text)),
  );
}

function mirrorControls(mirrored, result, test) {
  const onchange = ({ target }) => request("PATCH", "/api/camera", { mirrored: target.checked });
  const box = h("input", { type: "checkbox", checked: mirrored, "data-key": "mirrored", onchange });
  return [
    h("h3", {}, words.mirror),
    h("p", { class: "soft" }, words.mirrorHelp),
    h(
      "div",
      { class: "row" },
      button("mirror", test, {}, words.mirrorButton),
      h("label", { class: "row" }, box, words.mirrored),
    ),
    h("p", { role: "status" }, words.mirrorResults[result]),
  ];
}

export async function openCameraCheck() {
  const [sources, verdict, zone, mirror] = Array.from({ length: 4 }, () => h("div", { class: "stack" }));
  const checks = h(
    "div",
    { class: "checks" },
    h("div", { class: "stack" }, view, zone),
    h("div", { class: "stack" }, verdict, mirror),
  );
  const known = { webcams: [], check: null, mirrorResult: null };
  const learn = (facts) => {
    Object.assign(known, facts);
    refreshDialog();
  };
  const testMirror = async () =>
    learn({ mirrorResult: (await request("POST", "/api/camera/mirror"))?.result });

  openDialog("camera", words.cameraCheck, (body) => {
    const { status, ...camera } = link.state.camera;
    checks.hidden = camera.source === "none";
    redraw(body, null, () => [sources, checks]);
    redraw(sources, [camera, known.webcams], () => sourceButtons(camera, known.webcams));
    redraw(verdict, known.check, () => [h("h3", {}, words.putPigs), known.check && findings(known.check)]);
    redraw(zone, camera.zone, () => zoneControls(camera.zone));
    redraw(mirror, [camera.mirrored, known.mirrorResult], () =>
      mirrorControls(camera.mirrored, known.mirrorResult, testMirror),
    );
  });

  request("GET", "/api/cameras").then((webcams = []) => learn({ webcams }));
  while (sources.isConnected) {
    const answer = !checks.hidden && (await fetch("/api/camera/check").catch(() => null));
    learn({ check: answer?.ok ? await answer.json() : null });
    await pause(CHECK_MS);
  }
}
