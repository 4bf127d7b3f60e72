// The three steps of teaching, and keeping them in step with the server.

import { prefer } from "/static/js/preferences.js";
import { errorText } from "/static/js/words/errors/index.js";
import { Capture } from "./capture.js";
import { $, $$, api, attempt, complain, pause } from "./common.js";
import { addControls } from "./controls.js";
import { Editor } from "./editor.js";
import { addExchange, importZip, showExchange } from "./exchange.js";
import { addGrid } from "./grid.js";
import { addTuning, showTuning } from "./tuning.js";
import { addUploads } from "./upload.js";
import { translatePage, words } from "./words.js";

const POLL_MILLISECONDS = 1000;

let status = null;
let fault = null; // why the last poll failed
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
  if (step === "capture") capture.watch(() => !$("#capture").hidden || justTaken);
}

function intakeWords({ busy, duplicates, notices }) {
  const parts = [busy && words.reading, duplicates && words.duplicates(duplicates), ...notices.map(errorText)];
  return parts.filter(Boolean).join(" · ");
}

async function refresh() {
  const before = status;
  try {
    status = await api("GET", "status");
  } catch (error) {
    // Once closed, the banner stays closed while the same fault lasts.
    if (fault !== error.message) complain(error.message);
    fault = error.message;
    return;
  }
  if ([fault, words.unreachable].includes($("#trouble p").textContent)) complain("");
  fault = null;
  for (const button of $$("[data-pile]")) {
    button.querySelector("b").textContent = status.totals[button.dataset.pile].toLocaleString(document.documentElement.lang);
  }
  if ($("#intake").textContent !== intakeWords(status)) $("#intake").textContent = intakeWords(status);
  capture.show(status.lacking);
  showTuning(status, refresh);
  showExchange(status);
  $("#open-grid").hidden = !status.has_confident;
  const changed = before && (before.busy || before.totals[editor.pile] !== status.totals[editor.pile]);
  if (changed && (editor.picture || status.totals[editor.pile])) editor.refresh();
  if (!$("#grid").open) editor.follow();
}

// This tab may be the game's camera, and must not stop being that here.
async function keepFeeding() {
  const { connect, link } = await import("/static/js/link.js");
  const { feedIfWanted } = await import("/static/js/feeder.js");
  addEventListener("redraw", () => link.state && feedIfWanted(link.state));
  connect();
}

addEventListener("click", (event) => {
  const button = event.target.closest("button, input");
  if (button?.dataset.step) {
    justTaken = null;
    goTo(button.dataset.step);
  }
  // After a click, Enter and Space must still be the page's keys.
  if (event.detail) button?.blur();
});
translatePage();
const [language, languageName] = words.otherLanguage;
Object.assign($("#language"), { textContent: languageName, lang: language });
$("#language").onclick = () => {
  prefer({ language });
  location.reload();
};
addControls(editor);
addTuning(refresh);
addGrid(() => editor.openPile("waiting").then(refresh));
$("#trouble button").onclick = () => complain("");

for (await refresh(); !status; await refresh()) await pause(POLL_MILLISECONDS);
const named = new URLSearchParams(location.search).get("picture");
const ownCamera = status.camera && !status.in_game;
$("#to-game").hidden = $("#game-paused").hidden = !status.in_game;
if (status.in_game) keepFeeding();
addUploads(status.most_upload_bytes, () => refresh().then(() => goTo("label")), attempt((zip) => {
  goTo("exchange");
  return importZip(zip);
}));
addExchange(status.most_zip_bytes, refresh);
$("[data-step=capture]").hidden = !status.camera;
if (ownCamera) capture.offerMirror();
const running = (status.tuning.event === "progress" && "tune") || (status.import.event === "progress" && "exchange");
goTo(running || (ownCamera && !named ? "capture" : "label"));
editor.open(named);
for (;;) {
  await pause(POLL_MILLISECONDS);
  if (!document.hidden) await refresh();
}
