// The totals, as a race towards the target.

import { byId, classes, h, redraw } from "../dom.js";
import { icon, pigFace, seatColour } from "../icons.js";
import { words } from "../words.js";

const [ROOMY, CROWDED] = [3, 6]; // players

function lane(match, { name, total, out, playing, pending_loss: pending }, seat) {
  const current = name === match.player;
  const share = (points) => Math.min(points / match.rules.target, 1);
  const reach = share(total + (current ? match.turn_points : 0));
  const done = !playing && match.player;
  const crowns = match.series
    ? new Map(Object.entries(match.series.wins)).get(name)
    : Number(name === match.winner);
  const tag = (current && words.throwing) || (out && words.out) || (done && words.done);
  return h(
    "li",
    {
      class: classes({ current, resting: out || done }),
      style: `${seatColour(seat)}; --safe: ${share(total)}; --reach: ${reach}`,
      "aria-current": current || null,
    },
    h(
      "span",
      { class: "who" },
      h("b", {}, name),
      crowns > 0 &&
        h(
          "span",
          { class: "crowns", role: "img", "aria-label": words.winCount(crowns) },
          Array.from({ length: crowns }, () => icon("crown")),
        ),
      tag && h("small", {}, tag),
      pending > 0 && h("b", { class: "pending", title: words.pendingLossHelp(pending) }, words.pendingLoss(pending)),
    ),
    h("span", { class: "track" }, pigFace(seat)),
    h("b", { class: "total" }, total),
  );
}

export function drawScores({ match }) {
  const { players, player, turn_points, winner, rules, series } = match;
  const size = classes({ roomy: players.length <= ROOMY, crowded: players.length > CROWDED });
  redraw(byId("scores"), [players, player, turn_points, winner, rules, series], () => [
    h(
      "h2",
      {},
      series ? words.matchOfSeries(series.number, series.best_of) : words.scores,
      h("span", {}, words.toTarget(rules.target)),
    ),
    h(
      "ol",
      { class: size },
      players.map((seated, seat) => lane(match, seated, seat)),
    ),
  ]);
}
