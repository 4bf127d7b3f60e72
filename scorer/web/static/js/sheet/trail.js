// The score sheet as tiles: the latest moves under the stage, and all of them in a dialog.

import { openDialog } from "../dialog.js";
import { button, byId, classes, h, redraw } from "../dom.js";
import { icon, seatColour } from "../icons.js";
import { request } from "../link.js";
import { correctThrow, insertThrow } from "./picker.js";
import { TURN_ENDERS, pictureOf } from "../pigs.js";
import { words } from "../words.js";

function throwFace(entry) {
  const name = entry.roll ? words.rolls[entry.roll] : words.unread;
  const note =
    (entry.question && words.provisional) ||
    (!entry.counted && words.didNotCount) ||
    (entry.void && words.void) ||
    (entry.corrected && words.corrected);
  return [
    pictureOf(entry),
    h("b", {}, name),
    entry.points > 0 && h("span", { class: "worth" }, `+${entry.points}`),
    note && h("span", { class: "note" }, note),
  ];
}

function plainFace(entry) {
  const name = { bank: words.banked, join: words.joined, leave: words.left }[entry.event];
  const sign = entry.event === "bank" ? [icon("coins"), entry.points] : icon("people");
  return [
    h("span", { class: "photo" }, sign),
    h("b", {}, name),
    entry.void && h("span", { class: "note" }, words.void),
  ];
}

function tile(entry, names, mendable) {
  const thrown = entry.event === "throw";
  const face = [thrown ? throwFace(entry) : plainFace(entry), h("small", {}, entry.player)];
  const struck = entry.void || !entry.counted;
  const looks = {
    class: classes({ tile: true, [entry.event]: true, struck, bad: TURN_ENDERS.includes(entry.roll) }),
    style: seatColour(Math.max(names.indexOf(entry.player), 0)),
  };
  const mend = thrown ? correctThrow : entry.event === "bank" && entry.id > 0 && insertThrow;
  return h(
    "li",
    {},
    mendable && mend ? button(`move-${entry.id}`, () => mend(entry), looks, face) : h("div", looks, face),
  );
}

// Every move of a saved match, a page at a time.
export function sheet(first, mendable) {
  const names = first.race.lines.map(({ name }) => name);
  const list = h("ol", { class: "sheet" });
  const more = button("more", async () => add(await request("GET", nextPage())), {}, words.showMore);
  const nextPage = () => `/api/matches/${first.id}?skip=${list.children.length}`;
  function add(page) {
    list.append(...(page?.entries ?? []).map((entry) => tile(entry, names, mendable)));
    more.hidden = list.children.length >= first.entry_count;
  }
  add(first);
  return [list, more];
}

async function openSheet(match) {
  const saved = await request("GET", `/api/matches/${match.id}`);
  if (saved) openDialog("sheet", words.throws, sheet(saved, true));
}

export function drawTrail({ match }) {
  const names = match.players.map(({ name }) => name);
  const earlier = match.entry_count > match.entries.length;
  redraw(byId("trail"), [match.id, match.entries], () => [
    h("h2", {}, words.throws, h("span", {}, match.entries.length ? words.tapToCorrect : words.noThrows)),
    h(
      "ol",
      {},
      [...match.entries].reverse().map((entry) => tile(entry, names, true)),
      earlier &&
        h(
          "li",
          {},
          button("earlier", () => openSheet(match), { class: "on-felt" }, words.allThrows),
        ),
    ),
  ]);
}
