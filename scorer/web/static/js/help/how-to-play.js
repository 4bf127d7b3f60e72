// How to play: the game in a few sentences, and every roll with its picture and points.

import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { link } from "../link.js";
import { LIMITS, THROWS, TURN_ENDERS, pigPair, rollName } from "../pigs.js";
import { words } from "../words.js";

function effect({ roll, points }, rules) {
  if (roll === "pig_out") return words.howTo.pigOut;
  if (TURN_ENDERS.includes(roll)) return words.rules[roll][rules[roll]];
  if (roll !== "mixed") return words.points(points);
  const sums = THROWS.filter((thrown) => thrown.roll === roll).map((thrown) => thrown.points);
  return words.howTo.pointsBetween(Math.min(...sums), Math.max(...sums));
}

function rollCard(thrown, rules) {
  const lies = words.howTo.lies[thrown.roll.startsWith("double") ? "double" : thrown.roll];
  return h(
    "li",
    { class: TURN_ENDERS.includes(thrown.roll) && "bad" },
    pigPair(thrown),
    h(
      "div",
      {},
      h("b", {}, rollName(thrown.roll)),
      h("small", {}, lies),
      h("span", {}, effect(thrown, rules)),
    ),
  );
}

// By the rules of the match in play, unless others are given.
export function openHowToPlay(rules = link.state.match?.rules ?? link.state.rules) {
  const { turn, ending, hogCall } = words.howTo;
  const examples = Object.keys(words.rolls).map((roll) => THROWS.find((thrown) => thrown.roll === roll));
  openDialog("help", words.howToPlay, [
    h("p", {}, `${turn} ${ending[rules.ending](rules.target)}`),
    h(
      "ul",
      { class: "rolls", tabindex: 0, "aria-label": words.howTo.rolls },
      examples.map((thrown) => rollCard(thrown, rules)),
    ),
    rules.hog_call && h("p", {}, h("b", {}, `${words.hogCall}: `), hogCall(LIMITS.call_total)),
  ]);
}
