// A count of throws in large type: the Pig Out rate, and a table each for the poses and the rolls.

import { button, byId, h, redraw } from "../dom.js";
import { icon } from "../icons.js";
import { prefer, preferences } from "../preferences.js";
import { decimal } from "../words.js";
import { saveChart } from "./chart.js";
import { groups, intervalText, kernText, shareText, words } from "./lines.js";

/** @param {ReturnType<typeof groups>[number]} group @param {boolean} withKern */
function table({ title, lines, scale }, withKern) {
  /** @param {import("./lines.js").Line} line */
  const row = (line) => {
    const lengths = {
      share: line.share ?? 0,
      low: line.low,
      high: line.share === null ? 0 : line.high,
      kern: line.kern,
    };
    const style = Object.entries(lengths).map(([name, share]) => `--${name}: ${(100 * share) / scale}%`);
    return h(
      "tr",
      { "data-line": line.id, style: style.join("; ") },
      h("th", { scope: "row" }, line.name),
      h("td", {}, h("b", {}, decimal(line.occurrences))),
      h("td", {}, shareText(line)),
      h("td", { class: "interval" }, intervalText(line)),
      withKern && h("td", { class: "kern" }, kernText(line)),
    );
  };
  const titles = [title, words.count, words.share, words.interval, withKern && words.kern];
  const head = titles.map((text) => text && h("th", { scope: "col" }, text));
  return h(
    "table",
    { class: withKern && "with-kern" },
    h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, lines.map(row)),
  );
}

/** @param {number} id @param {import("./lines.js").Count} count */
export function countFigures(id, count) {
  const withKern = preferences.kern;
  const pigOuts = count.rolls.find((roll) => roll.id === "pig_out");
  const [poses, rolls] = groups(count).map((group) => table(group, withKern));
  const headline = h(
    "div",
    { class: "headline" },
    h("h1", {}, h("b", {}, decimal(count.throws)), " ", words.throws(count.throws)),
    pigOuts &&
      h(
        "p",
        { id: "pig-out-rate" },
        h("b", {}, shareText(pigOuts)),
        " ",
        words.pigOutRate,
        count.throws > 0 && h("span", { class: "soft" }, ` (${intervalText(pigOuts)})`),
      ),
  );
  const tools = h(
    "div",
    { class: "row" },
    button("kern", () => prefer({ kern: !withKern }), { "aria-pressed": withKern }, words.showKern),
    h(
      "a",
      { class: "button", href: `/api/matches/${id}/frequencies.csv`, "data-key": "count-csv" },
      icon("download"),
      words.csv,
    ),
    button("save-chart", () => saveChart(id, count, withKern), {}, icon("download"), words.saveChart),
    withKern && h("small", { class: "soft" }, words.kernNote),
  );
  return h("div", { class: "count" }, headline, poses, rolls, tools);
}

/** @param {import("pigscore").State} state */
export function drawCount({ match }) {
  const card = byId("count");
  const count = match?.count;
  card.hidden = !count;
  if (count) redraw(card, [match.id, count, preferences.kern], () => countFigures(match.id, count));
}
