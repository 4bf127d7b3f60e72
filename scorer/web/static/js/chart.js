// The race: each player's total, round by round.

import { h, svg } from "./dom.js";
import { seatColour } from "./icons.js";
import { words } from "./words.js";

const DASHES = ["", "10 8", "1 8", "14 7 1 7"];
const LABEL_GAP = 8; // per cent of the chart's height
const MOST_TICKS = 10;

// Heights for the labels, in per cent from the top: beside their lines, but not on each other.
function spread(wanted) {
  const gap = Math.min(LABEL_GAP, 100 / wanted.length);
  const order = [...wanted.keys()].sort((a, b) => wanted[a] - wanted[b]);
  const placed = [];
  order.reduce((above, seat, rank) => {
    placed[seat] = Math.min(Math.max(wanted[seat], above + gap), 100 - gap * (order.length - 1 - rank));
    return placed[seat];
  }, -gap);
  return placed;
}

const line = (points, seat) =>
  svg("polyline", { points, style: seatColour(seat), "stroke-dasharray": DASHES[seat % DASHES.length] });

// The lines stretch with the page; the text is HTML, so that it keeps its size.
export function raceChart({ rounds, lines }, target) {
  const top = Math.max(target, ...lines.flatMap(({ totals }) => totals));
  const x = (round) => (100 * round) / rounds.at(-1);
  const y = (total) => 100 - (100 * total) / top;
  const heights = spread(lines.map(({ totals }) => y(totals.at(-1))));
  const every = Math.ceil(rounds.length / MOST_TICKS);
  const path = ({ totals }, seat) =>
    line(totals.map((total, at) => `${x(rounds[at])},${y(total)}`).join(" "), seat);
  const label = ({ totals }, seat) =>
    h("b", { class: "runner", style: `${seatColour(seat)}; top: ${heights[seat]}%` }, totals.at(-1));
  const legend = ({ name, totals }, seat) =>
    h(
      "li",
      {},
      svg("svg", { viewBox: "0 0 36 8", "aria-hidden": true }, line("3,4 33,4", seat)),
      h("b", {}, name),
      totals.at(-1),
    );
  const spoken = lines.map(({ name, totals }) => `${name}: ${totals.join(", ")}`).join(". ");
  const plot = h(
    "div",
    { class: "plot", role: "img", "aria-label": spoken, style: `--runners: ${lines.length}` },
    [0, Math.round(target / 2), target].map((total) =>
      h("span", { class: "level", style: `top: ${y(total)}%` }, total),
    ),
    rounds.map(
      (round, at) =>
        at > 0 && at % every === 0 && h("span", { class: "tick", style: `left: ${x(round)}%` }, round),
    ),
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, lines.map(path)),
    lines.map(label),
  );
  return h(
    "figure",
    { class: "race" },
    h("figcaption", {}, words.race),
    plot,
    h("ul", { class: "legend" }, lines.map(legend)),
  );
}
