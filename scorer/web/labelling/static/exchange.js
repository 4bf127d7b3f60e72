// Importing and exporting a zip of labelled pictures.

import { byId, fill, h, redraw } from "/static/js/dom.js";
import { api, attempt, POSES } from "./common.js";
import { words } from "./words.js";

/**
 * @typedef {object} Import How the last import stands. Each event has only its own keys.
 * @property {"idle" | "sending" | "progress" | "end" | "unknown" | "cancelled" | "failed"} event
 * @property {string} name
 * @property {string} stage
 * @property {number} done
 * @property {number} total
 * @property {string} cause
 * @property {string[]} classes
 * @property {Record<string, number>} outcomes
 * @property {Record<string, number>} disputes
 * @property {number} without_pigs
 * @property {string[]} remarks
 * @property {number} more_remarks
 */

const chooser = /** @type {HTMLInputElement} */ (byId("zip"));
const bar = /** @type {HTMLProgressElement} */ (byId("import-progress"));
/** @type {File | null} */
let lastZip = null; // kept, to be sent again with the meanings of its classes
/** @type {AbortController | null} */
let sending = null;
let mostBytes = 0;
let refresh = async () => {};

/** @param {File} zip @param {string[]} maps */
export async function importZip(zip, maps = []) {
  if (zip.size > mostBytes) throw new Error(words.tooLarge(zip.name, mostBytes / 2 ** 20));
  const query = new URLSearchParams([["name", zip.name], ...maps.map((map) => ["map", map])]);
  const request = new AbortController();
  [lastZip, sending] = [zip, request];
  refresh();
  try {
    await api("POST", `imports?${query}`, zip, request.signal);
  } catch (error) {
    if (!request.signal.aborted) throw error;
  } finally {
    sending = null;
    await refresh();
  }
}

/** @param {string[]} classes @param {File} zip */
function classForm(classes, zip) {
  const meanings = Object.entries({ pig: words.anyPose, ...POSES, ignore: words.noPig });
  const selects = classes.map(() =>
    h(
      "select",
      { required: true },
      h("option", { value: "" }, words.choose),
      meanings.map(([value, text]) => h("option", { value }, String(text))),
    ),
  );
  const send = (/** @type {Event} */ event) => {
    event.preventDefault();
    const maps = classes.map((name, at) => `${name}=${selects[at].value}`);
    return importZip(zip, maps);
  };
  return h(
    "form",
    { onsubmit: attempt(send) },
    classes.map((name, at) => h("label", null, h("span", null, name), selects[at])),
    h("button", { class: "primary" }, words.importAgain),
  );
}

/** @param {Import} report */
function summary({ name, outcomes, disputes, without_pigs: empty, remarks, more_remarks: more }) {
  const reasons = Object.entries(disputes).map(([why, count]) =>
    h("li", null, `${count} × ${words.disputes[why]}`),
  );
  const lines = Object.entries(outcomes).map(([outcome, count]) =>
    h("li", null, words.outcomes[outcome](count, empty), outcome === "disputed" && h("ul", null, reasons)),
  );
  const details = remarks.map((remark) => h("li", { lang: "en" }, remark));
  return [
    h("p", null, words.imported(name)),
    h("ul", null, lines),
    remarks.length > 0 &&
      h("details", null, h("summary", null, words.remarks(remarks.length + more)), h("ul", null, details)),
  ];
}

/** @param {Import} report */
function result(report) {
  const { event, name, stage, done, total, cause, classes } = report;
  if (event === "end") return summary(report);
  if (event === "unknown") return [h("p", null, words.unknown(name)), lastZip && classForm(classes, lastZip)];
  if (event === "failed") return [h("p", null, words.notImported(name)), h("p", { lang: "en" }, cause)];
  if (event === "progress") return h("p", null, words.importStages[stage](done, total));
  return event !== "idle" && h("p", null, event === "sending" ? words.sending : words.cancelled);
}

/** @param {{ import: Import, totals: { labelled: number } }} status */
export function showExchange(status) {
  /** @type {Import} */
  const report = sending ? { ...status.import, event: "sending" } : status.import;
  const running = report.event === "sending" || report.event === "progress";
  redraw(byId("import-result"), report, () => result(report));
  bar.hidden = byId("cancel-import").hidden = !running;
  byId("import").hidden = running;
  if (report.event === "progress" && report.total) bar.value = report.done / report.total;
  else bar.removeAttribute("value");
  byId("exports").hidden = !status.totals.labelled;
  byId("no-export").hidden = status.totals.labelled > 0;
}

/** @param {number} limit in bytes @param {() => Promise<void>} onChange */
export function addExchange(limit, onChange) {
  [mostBytes, refresh] = [limit, onChange];
  fill(byId("import-limit"), words.zipLimit(limit / 2 ** 30));
  byId("import").onclick = () => chooser.click();
  chooser.onchange = attempt(() => {
    const [zip] = chooser.files ?? [];
    chooser.value = "";
    return zip && importZip(zip);
  });
  byId("cancel-import").onclick = attempt(() => (sending ? sending.abort() : api("DELETE", "imports")));
}
