import "./awake.js";
import { drawBanners, drawBar } from "./bar.js";
import { drawCamera } from "./camera.js";
import { filmIfInvited } from "./camera-setup/phone.js";
import { drawFirstRun } from "./camera-setup/steps.js";
import { drawCount } from "./count/figures.js";
import { drawControls } from "./game/controls.js";
import { refreshDialog } from "./dialog.js";
import { byId, focusKey } from "./dom.js";
import "./double-tap.js";
import { drawKeypad } from "./game/keypad.js";
import { showMoments } from "./game/moments.js";
import { feedIfWanted } from "./feeder.js";
import { drawHistory } from "./history/history.js";
import { connect, link } from "./link.js";
import { watchCamera } from "./live.js";
import { drawOtherUses } from "./other-uses.js";
import { preferences } from "./preferences.js";
import { drawScores } from "./game/scores.js";
import { drawSetup } from "./setup/setup.js";
import { drawStage } from "./game/stage.js";
import { drawTrail } from "./sheet/trail.js";
import { announce } from "./sound/voice.js";

const MATCH_PARTS = {
  stage: drawStage,
  scores: drawScores,
  trail: drawTrail,
  keypad: drawKeypad,
  controls: drawControls,
};
let screenShown = null;

function draw() {
  const { state } = link;
  document.documentElement.lang = preferences.language;
  drawBanners();
  if (!state) return;
  const inHistory = location.hash === "#history";
  const screen = JSON.stringify([inHistory, state.match?.id, state.match?.finished]);
  if (screen !== screenShown) scrollTo(0, 0);
  screenShown = screen;
  const isFirstRun = drawFirstRun(state);
  document.body.dataset.view = state.match ? "match" : "setup";
  document.body.classList.toggle("counting", Boolean(state.match?.count));
  byId("table").hidden = inHistory;
  byId("history").hidden = !inHistory;
  byId("setup").hidden = Boolean(state.match) || isFirstRun;
  byId("side").hidden = isFirstRun;
  for (const [id, drawPart] of Object.entries(MATCH_PARTS)) {
    byId(id).hidden = !state.match;
    if (state.match) drawPart(state);
  }
  byId("scores").hidden ||= Boolean(state.match?.count);
  drawCount(state);
  drawHistory(state);
  drawBar(state);
  drawOtherUses(state);
  drawSetup(state);
  drawCamera(state);
  refreshDialog();
  if (document.activeElement.closest("[hidden]")) focusKey(null, byId("main"));
  showMoments(state);
  announce(state);
  feedIfWanted(state);
  filmIfInvited();
}

addEventListener("redraw", draw);
addEventListener("hashchange", draw);
connect();
watchCamera();
