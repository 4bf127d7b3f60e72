// Entering, correcting and inserting a throw. Every throw is one tap away.

import { closing, openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { icon } from "../icons.js";
import { link, send } from "../link.js";
import { THROWS, pictureOf, pigPair, throwIn } from "../pigs.js";
import { words } from "../words.js";

function groupOf({ roll, points }) {
  if (points <= 1) return "sides";
  if (roll === "mixed") return "mixed";
  return roll.startsWith("double") ? "doubles" : "single";
}

// What the roll's name leaves open.
function detail(thrown) {
  const names = thrown.poses?.map((pose) => words.poses[pose]);
  const group = groupOf(thrown);
  if (!names || group === "doubles") return null;
  return group === "single" ? `+ ${names[1]}` : names.join(" + ");
}

function choice(thrown, current, choose) {
  const chosen = thrown === current;
  return button(
    thrown.move,
    closing(() => choose(thrown.move)),
    { class: "choice", "aria-current": chosen || null, autofocus: chosen },
    pigPair(thrown),
    h("b", {}, chosen && icon("check"), words.rolls[thrown.roll]),
    h("small", {}, detail(thrown)),
    thrown.points > 0 && h("span", { class: "worth" }, thrown.points),
  );
}

function choices(choose, current) {
  const groups = Object.entries(words.groups).map(([group, title]) => {
    const members = THROWS.filter((thrown) => groupOf(thrown) === group);
    const tiles = members.map((thrown) => choice(thrown, current, choose));
    return h("section", { class: group }, h("h3", {}, title), h("div", { class: "choices" }, tiles));
  });
  return h("div", { class: "picker" }, groups);
}

export function enterThrow() {
  const { match, revision } = link.state;
  // If the camera scores the throw meanwhile, this entry is refused and so does not count it twice.
  const enter = (move) => send({ action: "throw", throw: move, revision });
  openDialog("picker", words.correctThrow(match.player), choices(enter));
}

// Moves are numbered within their match, so a command for one must not reach the next.
function mender(entry) {
  const { match, revision } = link.state;
  return (action, fields) =>
    send({ action, move: entry.id, ...fields, ...(link.state.match?.id !== match.id && { revision }) });
}

export function insertThrow(entry) {
  const mend = mender(entry);
  openDialog(
    "picker",
    words.missedThrow,
    choices((move) => mend("insert", { throw: move })),
  );
}

export function correctThrow(entry) {
  const mend = mender(entry);
  const correct = (move) => mend("correct", { throw: move });
  const actions = h(
    "div",
    { class: "stack" },
    button(
      "uncount",
      closing(() => correct(null)),
      {},
      icon("close"),
      words.didNotCount,
    ),
    entry.points > 0 &&
      button(
        "had-banked",
        closing(() => mend("bank_after")),
        {},
        icon("coins"),
        words.hadBanked(entry.player),
      ),
    button("insert", () => insertThrow(entry), {}, icon("plus"), words.insertBefore),
  );
  openDialog("picker", words.correctThrow(entry.player), [
    h("div", { class: "mending" }, pictureOf(entry, words.closeUp), actions),
    choices(correct, entry.counted && throwIn(entry)),
  ]);
}
