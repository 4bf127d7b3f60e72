// The three steps of teaching, and keeping them in step with the server.

import { Capture } from "./capture.js";
import { $, $$, api, complain, counted, pause, UNREACHABLE } from "./common.js";
import { addControls } from "./controls.js";
import { Editor } from "./editor.js";
import { addTuning, showTuning } from "./tuning.js";

const POLL_MILLISECONDS = 1000;

let status = null;
let justTaken = null; // the photo after whose label the camera comes back

const editor = new Editor(async (picture) => {
  await refresh();
  if (picture.name === justTaken) goTo("capture");
  justTaken = null;
});
const capture = new Capture((picture) => {
  justTaken = picture.name;
  goTo("label");
  editor.open(picture.name);
});

function goTo(step) {
  for (const section of $$("main > section")) section.hidden = section.id !== step;
  for (const button of $$("nav [data-step]")) button.setAttribute("aria-current", button.dataset.step === step);
  if (step === "capture") capture.watch();
}

function intakeWords({ busy, duplicates, notices }) {
  const skipped = duplicates ? `${counted(duplicates, "duplicate")} skipped` : "";
  return [busy && "Reading pictures…", skipped, ...notices].filter(Boolean).join(" · ");
}

async function refresh() {
  const before = status;
  try {
    status = await api("GET", "status");
  } catch (error) {
    return complain(error.message);
  }
  if ($("#trouble").textContent === UNREACHABLE) complain("");
  for (const button of $$("[data-pile]")) {
    button.querySelector("b").textContent = status.totals[button.dataset.pile].toLocaleString("en");
  }
  if ($("#intake").textContent !== intakeWords(status)) $("#intake").textContent = intakeWords(status);
  capture.show(status.lacking);
  showTuning(status);
  const changed = before && (before.busy || before.totals[editor.pile] !== status.totals[editor.pile]);
  if (changed && (editor.picture || status.totals[editor.pile])) editor.refresh();
}

addEventListener("click", (event) => {
  const button = event.target.closest("button, input");
  if (button?.dataset.step) goTo(button.dataset.step);
  // After a click, Enter and Space must still be the page's keys.
  if (event.detail) button?.blur();
});
addControls(editor);
addTuning(refresh);

for (await refresh(); !status; await refresh()) await pause(POLL_MILLISECONDS);
const named = new URLSearchParams(location.search).get("picture");
const ownCamera = status.camera && !status.in_game;
$("#to-game").hidden = !status.in_game;
$("[data-step=capture]").hidden = !status.camera;
if (ownCamera) capture.offerMirror();
goTo(status.tuning.event === "progress" ? "tune" : ownCamera && !named ? "capture" : "label");
editor.open(named);
for (;;) {
  await pause(POLL_MILLISECONDS);
  if (!document.hidden) await refresh();
}
