// What the labels hold, and the tuning's button, progress and result.

import { $, api, attempt, counted, element, POSES, poseUrl, sentence } from "./common.js";

const ACTIONS = { "#start-tuning": "start", "#cancel-tuning": "cancel", "#roll-back": "roll-back" };
const SETS = { held_out: "Your pictures, held back", rendered: "Other pigs, rendered" };

export function addTuning(onChange) {
  for (const [button, action] of Object.entries(ACTIONS)) {
    $(button).onclick = attempt(() => api("POST", `tuning/${action}`).finally(onChange));
  }
  $("#counts").append(
    ...Object.entries(POSES).map(([pose, name]) =>
      element("li", { "data-pose": pose },
        element("img", { src: poseUrl(pose), alt: "" }), element("span", {}, name), element("i", {}), element("b", {}))),
  );
}

function timeLeft(seconds) {
  if (seconds === null) return "";
  return seconds < 60 ? " Less than a minute to go." : ` About ${counted(Math.round(seconds / 60), "minute")} to go.`;
}

function outcome(tuning) {
  if (tuning.event === "progress") return `${tuning.stage}…${timeLeft(tuning.seconds_left)}`;
  if (tuning.event === "end") return sentence(tuning.verdict);
  if (tuning.event === "cancelled") return "Cancelled. Nothing has changed.";
  if (tuning.event === "failed") return `Nothing has changed: ${tuning.cause}.`;
  if (!tuning.needs) return "It takes up to ten minutes on an ordinary laptop.";
  return sentence(tuning.needs.replace(/side_\w+/g, (pose) => `“${POSES[pose]}”`));
}

export function showTuning({ totals, lacking, tuning }) {
  $("#labelled").textContent = `${counted(totals.labelled, "picture")}, with ${counted(totals.pigs, "pig")}.`;
  const most = Math.max(1, ...Object.values(totals.poses));
  for (const row of $("#counts").children) {
    const { pose } = row.dataset;
    row.querySelector("i").style.setProperty("--share", totals.poses[pose] / most);
    row.querySelector("b").replaceChildren(
      `${totals.poses[pose]}`, pose in lacking ? element("small", {}, `${lacking[pose]} more would help`) : "");
  }
  const running = tuning.event === "progress";
  if ($("#outcome").textContent !== outcome(tuning)) $("#outcome").textContent = outcome(tuning);
  $("#tune progress").hidden = $("#cancel-tuning").hidden = !running;
  $("#tune progress").value = tuning.done ?? 0;
  $("#start-tuning").hidden = running;
  $("#start-tuning").disabled = Boolean(tuning.needs);
  $("#in-use").textContent = `In use: ${tuning.tunings_adopted ? "your tuned models" : "the shipped models"}`;
  $("#roll-back").hidden = running || !tuning.tunings_adopted;
  $("#scores").hidden = !tuning.held_out;
  if (!tuning.held_out) return;
  $("#scores tbody").replaceChildren(
    ...Object.entries(SETS).map(([set, name]) =>
      element("tr", {}, element("th", {}, name),
        ...["before", "after"].map((when) => element("td", {}, `${tuning[set][when]} of ${tuning[set].count}`)))),
  );
}
