// Bank, undo and manual entry, by button and by key.

import { button, byId, h, redraw } from "../dom.js";
import { labelled } from "../icons.js";
import { link, once, send } from "../link.js";
import { enterThrow } from "../sheet/picker.js";
import { words } from "../words.js";

function playing(match) {
  const bank = { id: "bank", class: "primary", disabled: !match.can_bank, "aria-keyshortcuts": "Space" };
  return [
    button(
      "bank",
      once({ action: "bank" }),
      bank,
      words.bank,
      match.can_bank && ` ${match.turn_points}`,
      h("kbd", { "aria-hidden": true }, words.spaceKey),
    ),
    button("enter", enterThrow, { class: "on-felt" }, labelled("plus", words.enterThrow)),
  ];
}

function afterwards({ players, rules }) {
  const staying = players.filter(({ left }) => !left).map(({ name }) => name);
  const rematch = { action: "start", players: staying, rules };
  return [
    staying.length > 0 &&
      button("rematch", once(rematch), { id: "rematch", class: "primary" }, words.rematch),
    button("new-game", once({ action: "close" }), { class: "on-felt" }, labelled("people", words.newGame)),
  ];
}

export function drawControls({ match }) {
  const { id, finished, can_bank, can_undo, can_redo, turn_points } = match;
  redraw(byId("controls"), [id, finished, can_bank, can_undo, can_redo, turn_points], () => [
    finished ? afterwards(match) : playing(match),
    button(
      "undo",
      once({ action: "undo" }),
      { class: "on-felt", disabled: !can_undo },
      labelled("undo", words.undo),
    ),
    button(
      "redo",
      once({ action: "redo" }),
      { class: "on-felt", disabled: !can_redo },
      labelled("redo", words.redo),
    ),
  ]);
}

// Space presses the button that the keyboard has moved to. After a click it banks, wherever the focus is.
let tabbing = false;
addEventListener("pointerdown", () => (tabbing = false));
addEventListener("keydown", (event) => {
  tabbing ||= event.key === "Tab";
  const match = link.state?.match;
  if (!match || byId("table").hidden || byId("dialog").open) return;
  if (event.key === " " && !(tabbing && event.target.matches("button, a, summary"))) {
    event.preventDefault();
    event.target.blur();
    if (match.can_bank && !event.repeat) send({ action: "bank" });
  } else if (event.key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey) && !event.repeat) {
    event.preventDefault();
    send({ action: event.shiftKey ? "redo" : "undo" });
  }
});
