import { button, h } from "../dom.js";
import { icon } from "../icons.js";
import { poseImage } from "../pigs.js";
import { decimal, percent, words } from "../words.js";
import { openRename } from "./rename.js";

export function playerTable(players) {
  const names = players.map(({ name }) => name);
  const [, ...titles] = words.columns;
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
    const label = { "aria-label": words.renamePlayer(name) };
    return h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        button(`rename-${name}`, () => openRename(name, names), label, name, icon("edit")),
      ),
      figures.map((figure, at) => h("td", { "data-title": titles[at] }, figure)),
    );
  };
  const head = h(
    "tr",
    {},
    words.columns.map((title) => h("th", { scope: "col" }, title)),
  );
  return h("table", { class: "player-table" }, h("thead", {}, head), h("tbody", {}, players.map(row)));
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
