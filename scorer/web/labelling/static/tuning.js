// What the labels hold, and the tuning's button, progress and result.

import { errorText } from "/static/js/words/errors/index.js";
import { $, api, attempt, element, POSES, poseUrl } from "./common.js";
import { showModels } from "./models.js";
import { words } from "./words.js";

const ACTIONS = { "#start-tuning": "start", "#tune-in-full": "start", "#cancel-tuning": "cancel", "#reload": "reload" };
const CUT_SHORT = ["adopted_early", "cut_short"];

export function addTuning(onChange) {
  for (const [button, action] of Object.entries(ACTIONS)) {
    // After the first half of a double click, the same place holds another button.
    const body = { in_full: button === "#tune-in-full" };
    const act = ({ detail }) => detail <= 1 && api("POST", `tuning/${action}`, body).finally(onChange);
    $(button).onclick = attempt(act);
  }
  $("#counts").append(
    ...Object.entries(POSES).map(([pose, name]) =>
      element("li", { "data-pose": pose },
        element("img", { src: poseUrl(pose), alt: "" }), element("span", {}, name), element("i", {}), element("b", {}))),
  );
}

const timeLeft = (seconds) => (seconds === null ? "" : ` ${words.timeLeft(seconds < 60 ? 0 : Math.round(seconds / 60))}`);

function outcome(tuning) {
  if (tuning.event === "progress") return `${words.stages[tuning.stage_code]}…${timeLeft(tuning.seconds_left)}`;
  const share = CUT_SHORT.includes(tuning.verdict_code) ? ` ${words.practised(Math.round(100 * tuning.practised))}` : "";
  if (tuning.event === "end") return words.verdicts[tuning.verdict_code] + share;
  if (tuning.event === "cancelled") return words.cancelled;
  if (tuning.event === "failed") return words.failed(tuning.cause);
  if (tuning.obstacle) return errorText(tuning.obstacle);
  if (!tuning.needs) return words.duration;
  const poses = tuning.needs.poses.map((pose) => `1 × ${POSES[pose]}`);
  return words.needs(tuning.needs.pictures, poses.join("; "));
}

export function showTuning({ totals, lacking, tuning, models }, onChange) {
  $("#labelled").textContent = words.totals(totals.labelled, totals.pigs);
  const most = Math.max(1, ...Object.values(totals.poses));
  for (const row of $("#counts").children) {
    const { pose } = row.dataset;
    row.querySelector("i").style.setProperty("--share", totals.poses[pose] / most);
    row.querySelector("b").replaceChildren(
      `${totals.poses[pose]}`, pose in lacking ? element("small", {}, words.wouldHelp(lacking[pose])) : "");
  }
  const running = tuning.event === "progress";
  if ($("#outcome").textContent !== outcome(tuning)) $("#outcome").textContent = outcome(tuning);
  $("#tune progress").hidden = $("#cancel-tuning").hidden = !running;
  $("#tune progress").value = tuning.done ?? 0;
  $("#start-tuning").hidden = running;
  $("#start-tuning").disabled = Boolean(tuning.needs || tuning.obstacle);
  $("#tune-in-full").hidden = !CUT_SHORT.includes(tuning.verdict_code);
  showModels(models, running, onChange);
  $("#reload").hidden = running || !models.outdated;
  $("#scores").hidden = !tuning.held_out;
  if (!tuning.held_out) return;
  $("#scores tbody").replaceChildren(
    ...Object.entries(words.sets).map(([set, name]) =>
      element("tr", {}, element("th", {}, name),
        ...["before", "after"].map((when) => element("td", {}, words.of(tuning[set][when], tuning[set].count))))),
  );
}
