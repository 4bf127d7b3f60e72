// Reporting a misread throw. People publish the report, so they first see exactly what it holds.

import { openDialog, refreshDialog } from "../dialog.js";
import { button, h, redraw } from "../dom.js";
import { icon } from "../icons.js";
import { request } from "../link.js";
import texts from "../words/report.js";
import { translated } from "../words.js";

/** @typedef {{ facts: object, has_picture: boolean, picture: string | null, clip: string | null }} Contents */

const words = translated(texts);

/** @param {number} matchId @param {{ id: number, corrected: boolean }} entry */
async function openReport(matchId, entry) {
  const path = `/api/matches/${matchId}/reports/${entry.id}`;
  let wanted = { whole: false, clip: false };
  /** @param {typeof wanted} parts */
  const query = ({ whole, clip }) => `?whole=${whole}&clip=${clip}`;
  /** @type {Contents | undefined} */
  let contents = await request("GET", path + query(wanted));
  if (!contents) return;

  /** @param {keyof typeof wanted} part */
  function tickBox(part) {
    // What is shown and what is saved change together.
    const onchange = async () => {
      const asked = { ...wanted, [part]: box.checked };
      const answer = await request("GET", path + query(asked));
      if (answer) [wanted, contents] = [asked, answer];
      box.checked = wanted[part];
      refreshDialog();
    };
    const box = h("input", {
      type: "checkbox",
      checked: wanted[part],
      "data-key": `report-${part}`,
      onchange,
    });
    return h("label", { class: "tick-box" }, box, words[part]);
  }

  /** @param {Contents} contents */
  const preview = ({ facts, has_picture, picture, clip }) => [
    h("p", {}, words.intro),
    !entry.corrected && h("p", { class: "warning" }, icon("warning"), words.correctFirst),
    picture
      ? h("img", { src: picture, alt: words.picture })
      : h("p", {}, has_picture ? words.noPigs : words.noPicture),
    has_picture && tickBox("whole"),
    clip && tickBox("clip"),
    clip && wanted.clip && h("video", { src: clip, controls: true, playsinline: true }),
    h("details", {}, h("summary", {}, words.facts), h("pre", {}, JSON.stringify(facts, null, 2))),
    h(
      "a",
      {
        class: "button primary",
        href: `${path}.zip${query(wanted)}`,
        download: true,
        "data-key": "save-report",
      },
      icon("download"),
      words.save,
    ),
  ];
  openDialog("report", words.title, (/** @type {HTMLElement} */ body) =>
    redraw(body, wanted, () => contents && preview(contents)),
  );
}

/** @param {number} matchId @param {{ id: number, corrected: boolean }} entry */
export const reportButton = (matchId, entry) =>
  button("report", () => openReport(matchId, entry), { class: "report" }, icon("download"), words.title);
