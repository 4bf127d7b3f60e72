// Bank, undo and their neighbours, by button and by key.

import { words as countWords } from "../count/lines.js";
import { button, byId, h, redraw } from "../dom.js";
import { labelled } from "../icons.js";
import { link, once } from "../link.js";
import { enterThrow } from "../sheet/picker.js";
import { words } from "../words.js";
import { dropFirstPig, pressDigit } from "./keypad.js";
import { sendInOrder } from "./queue.js";

function bank() {
  dropFirstPig();
  sendInOrder({ action: "bank" }, (match) => match.can_bank);
}

function enter() {
  dropFirstPig();
  enterThrow();
}

const undo = () => dropFirstPig() || sendInOrder({ action: "undo" }, (match) => match.can_undo);
const redo = () => sendInOrder({ action: "redo" }, (match) => match.can_redo);

function playing(match) {
  const looks = { id: "bank", class: "primary", disabled: !match.can_bank, "aria-keyshortcuts": "Space" };
  return [
    button(
      "bank",
      bank,
      looks,
      words.bank,
      match.can_bank && ` ${match.turn_points}`,
      h("kbd", { "aria-hidden": true }, words.spaceKey),
    ),
    button("enter", enter, { class: "on-felt" }, labelled("plus", words.enterThrow)),
  ];
}

const counting = () => [
  button("enter", enter, { class: "primary" }, words.enterThrow),
  button("stop-counting", once({ action: "close" }), { class: "on-felt" }, labelled("close", countWords.finish)),
];

function afterwards({ players, series }) {
  const text = series && !series.winner ? words.nextMatch : words.playAgain;
  return [
    players.some(({ left }) => !left) &&
      button("rematch", once({ action: "again" }), { id: "rematch", class: "primary" }, text),
    button("new-game", once({ action: "close" }), { class: "on-felt" }, labelled("people", words.newGame)),
  ];
}

export function drawControls({ match }) {
  const { id, finished, can_bank, can_undo, can_redo, turn_points, series } = match;
  redraw(byId("controls"), [id, finished, can_bank, can_undo, can_redo, turn_points, series], () => [
    match.count ? counting() : finished ? afterwards(match) : playing(match),
    button("undo", undo, { class: "on-felt", disabled: !can_undo }, labelled("undo", words.undo)),
    button("redo", redo, { class: "on-felt", disabled: !can_redo }, labelled("redo", words.redo)),
  ]);
}

// Space presses the button that the keyboard has moved to. After a click it banks, wherever the focus is.
let tabbing = false;
addEventListener("pointerdown", () => (tabbing = false));
addEventListener("keydown", (event) => {
  const { key, target, repeat } = event;
  tabbing ||= key === "Tab";
  if (!link.state?.match || byId("table").hidden || byId("dialog").open) return;
  if (event.ctrlKey || event.metaKey) {
    if (key.toLowerCase() !== "z" || repeat) return;
    event.preventDefault();
    (event.shiftKey ? redo : undo)();
  } else if (key === " " && !(tabbing && target.matches("button, a, summary"))) {
    event.preventDefault();
    target.blur();
    if (!repeat) bank();
  } else if (/^\d$/.test(key) && !repeat && !event.altKey) {
    tabbing = false;
    pressDigit(Number(key));
  } else if (key === "Escape" || key === "Backspace") dropFirstPig();
});
