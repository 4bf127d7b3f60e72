import { h } from "../dom.js";
import { poseImage } from "../pigs.js";
import { decimal, percent, words } from "../words.js";

export function playerTable(players) {
  const row = ({ name, matches, wins, throws, banked, turns, best_turn, pig_outs, oinkers }) => {
    const figures = [
      matches,
      wins,
      throws,
      turns ? decimal(banked / turns) : "–",
      best_turn,
      pig_outs,
      oinkers,
    ];
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      figures.map((figure) => h("td", {}, figure)),
    );
  };
  const head = h(
    "thead",
    {},
    h(
      "tr",
      {},
      words.columns.map((title) => h("th", { scope: "col" }, title)),
    ),
  );
  const table = h("table", {}, head, h("tbody", {}, players.map(row)));
  return h("div", { class: "scrolls", tabindex: 0, role: "group", "aria-label": words.players }, table);
}

export function poseBars(poses) {
  const pigs = poses.reduce((sum, { count }) => sum + count, 0);
  const own = ({ count }) => (pigs ? count / pigs : 0);
  const longest = Math.max(...poses.flatMap((pose) => [own(pose), pose.kern]));
  const titles = { own: words.yours(pigs), kern: words.kern };
  const bar = (whose, share) =>
    h(
      "span",
      { class: `bar ${whose}`, style: `--length: ${share / longest}` },
      h("span", { class: "visually-hidden" }, titles[whose]),
      percent(share, 1),
    );
  const row = (pose) =>
    h(
      "li",
      {},
      poseImage(pose.pose),
      h("b", {}, words.poses[pose.pose]),
      h("span", {}, bar("own", own(pose)), bar("kern", pose.kern)),
    );
  const key = Object.entries(titles).map(([whose, title]) => h("span", { class: `bar ${whose}` }, title));
  return [h("p", { class: "row key" }, key), h("ul", { class: "falls" }, poses.map(row))];
}
