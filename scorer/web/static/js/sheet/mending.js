// What a tile of the score sheet offers when it is tapped.

import { closing, openDialog } from "../dialog.js";
import { button, h, redraw } from "../dom.js";
import { icon, pigFace } from "../icons.js";
import { link } from "../link.js";
import { callName, pictureOf, rollName, throwIn } from "../pigs.js";
import { words } from "../words.js";
import { picker } from "./picker.js";
import { mend, mendButton } from "./preview.js";
import { reportButton } from "./report.js";

// `parts` are pairs of an element and a function that draws it. They are drawn again whenever the match
// changes, because the totals on their buttons change with it.
function openMending(kind, title, children, parts) {
  openDialog(kind, title, (body) => {
    redraw(body, null, () => children);
    for (const [element, draw] of parts) redraw(element, link.state.revision, draw);
  });
}

const insertion = (entry, seen) =>
  picker((move) => mend({ action: "insert", move: entry.id, throw: move }, seen));

function turnActions(entry, seen) {
  const { id: move, player, offer } = entry;
  const uncount = closing(() => mend({ action: "correct", move, throw: null }, seen));
  const insert = () => openDialog("picker", words.missedThrow, insertion(entry, seen));
  const offered = offer && {
    key: "take-offer",
    sign: icon("people"),
    text: words.offers[offer.kind](offer.player),
    command: { action: "reassign", move, player: offer.player },
    named: [player, offer.player],
    primary: true,
  };
  const banked = entry.points > 0 && !seen.match.count && {
    key: "had-banked",
    sign: icon("coins"),
    text: words.hadBanked(player),
    command: { action: "bank_after", move },
    named: [player],
  };
  return [
    offered && mendButton(offered, seen),
    button("uncount", uncount, {}, icon("close"), words.didNotCount),
    banked && mendButton(banked, seen),
    button("insert", insert, {}, icon("plus"), words.insertBefore),
  ];
}

function otherThrowers(entry, seen) {
  const choice = ({ name }, seat) =>
    (name !== entry.player || entry.void) &&
    mendButton(
      {
        key: `reassign-${name}`,
        sign: pigFace(seat),
        text: words.threw(name),
        command: { action: "reassign", move: entry.id, player: name },
        named: [entry.player, name],
      },
      seen,
    );
  return entry.counted && seen.match.players.map(choice);
}

export function openThrow(entry) {
  const seen = link.state;
  const [actions, throwers] = [h("div", { class: "stack" }), h("div", { class: "throwers" })];
  const correct = (move) => mend({ action: "correct", move: entry.id, throw: move }, seen);
  const children = [
    h("div", { class: "mending" }, pictureOf(entry, words.closeUp), actions),
    picker(correct, entry.counted && throwIn(entry)),
    throwers,
    entry.picture && reportButton(seen.match.id, entry),
  ];
  openMending("picker", words.correctThrow(entry.player), children, [
    [actions, () => turnActions(entry, seen)],
    [throwers, () => otherThrowers(entry, seen)],
  ]);
}

// A bank, a Hog Call, a join or a leave.
export function openMove(entry) {
  const seen = link.state;
  const { id: move, event, player } = entry;
  const actions = h("div", { class: "stack" });
  const removal = {
    key: "remove",
    sign: icon("trash"),
    text: words.removals[event],
    command: { action: "remove", move },
    named: [player],
  };
  const takesThrow = move > 0 && (event === "bank" || event === "call");
  const title =
    event === "call" ? words.calls(player, callName(entry.call)) : words.moves[event](player, entry.points);
  const children = [actions, takesThrow && [h("h3", {}, words.insertBefore), insertion(entry, seen)]];
  openMending(takesThrow ? "picker" : "small", title, children, [[actions, () => mendButton(removal, seen)]]);
}

// A throw of a match that is not in play: its picture, and the report.
export function openSavedThrow(matchId, entry, back) {
  openDialog("small", entry.roll ? rollName(entry.roll) : words.unread, [
    pictureOf(entry, words.closeUp),
    reportButton(matchId, entry),
    button("back", back, {}, icon("back"), words.throws),
  ]);
}
