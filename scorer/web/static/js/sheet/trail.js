// The score sheet as tiles: the latest moves under the stage, and all of them in a dialog.

import { button, byId, classes, h, redraw } from "../dom.js";
import { icon, seatColour } from "../icons.js";
import { TURN_ENDERS, callName, pictureOf } from "../pigs.js";
import { pointsLost } from "../stakes.js";
import { signed, words } from "../words.js";
import { openMove, openThrow } from "./mending.js";
import { openSavedMatch } from "./saved.js";

function throwFace(entry) {
  const note =
    (entry.question && words.provisional) ||
    (!entry.counted && words.didNotCount) ||
    (entry.void && words.void) ||
    (entry.corrected && words.corrected);
  const change = entry.points - pointsLost(entry);
  return {
    picture: [pictureOf(entry), change !== 0 && h("span", { class: "worth" }, signed(change))],
    name: entry.roll ? words.rolls[entry.roll] : words.unread,
    note,
  };
}

const sign = (name, text) => h("span", { class: "photo" }, icon(name), text);

const FACES = {
  throw: throwFace,
  bank: ({ points }) => ({ picture: sign("coins", points), name: words.banked }),
  join: () => ({ picture: sign("people"), name: words.joined }),
  leave: () => ({ picture: sign("people"), name: words.left }),
  call: ({ points, call }) => ({
    picture: sign("call", points ? signed(points) : null),
    name: callName(call),
    note: words.callOutcomes[call.outcome],
  }),
};

// `names` are the players in their seats. With `open`, the tile is a button that calls it.
export function tile(entry, names, open) {
  const { picture, name, note = entry.void && words.void } = FACES[entry.event](entry);
  const face = [
    picture,
    h("b", {}, name),
    h("small", {}, entry.player),
    note && h("span", { class: "note" }, note),
  ];
  const struck = entry.void || !entry.counted;
  const looks = {
    class: classes({ tile: true, [entry.event]: true, struck, bad: TURN_ENDERS.includes(entry.roll) }),
    style: seatColour(Math.max(names.indexOf(entry.player), 0)),
  };
  return h(
    "li",
    {},
    open ? button(`move-${entry.id}`, () => open(entry), looks, face) : h("div", looks, face),
  );
}

const mendable = (players, entry) =>
  tile(
    entry,
    players.map(({ name }) => name),
    entry.event === "throw" ? openThrow : openMove,
  );

export function drawTrail({ match }) {
  const { id, players, entries, entry_count } = match;
  const openAll = () =>
    openSavedMatch(id, {
      title: () => words.throws,
      tile: ({ standings }, entry) => mendable(standings, entry),
    });
  redraw(byId("trail"), [id, entries], () => [
    h("h2", {}, words.throws, h("span", {}, entries.length ? words.tapToCorrect : words.noThrows)),
    h(
      "ol",
      {},
      [...entries].reverse().map((entry) => mendable(players, entry)),
      entry_count > entries.length &&
        h("li", {}, button("earlier", openAll, { class: "on-felt" }, words.allThrows)),
    ),
  ]);
}
