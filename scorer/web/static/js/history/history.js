// Saved matches, and what they add up to.

import { raceChart } from "../chart.js";
import { closing, openDialog } from "../dialog.js";
import { button, byId, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { request, send } from "../link.js";
import { playerTable, poseBars } from "./statistics.js";
import { sheet } from "../sheet/trail.js";
import { dateAndTime, standings, words } from "../words.js";

function outcome({ finished, winner }) {
  if (!finished) return words.unfinished;
  return winner ? words.wins(winner) : words.nobodyWins;
}

function confirmDeletion(match) {
  const remove = async () => {
    await request("DELETE", `/api/matches/${match.id}`);
    drawHistory();
  };
  const buttons = [
    button("really-delete", closing(remove), { class: "danger" }, icon("trash"), words.delete),
    button("keep", () => openMatch(match.id), { autofocus: true }, words.keep),
  ];
  openDialog("small", words.reallyDelete, [
    h("p", {}, standings(match.standings)),
    h("div", { class: "row" }, buttons),
  ]);
}

async function openMatch(id) {
  const match = await request("GET", `/api/matches/${id}`);
  if (!match) return;
  const resume = async () => (await send({ action: "resume", match: id })) && (location.hash = "");
  openDialog("sheet", outcome(match), [
    h(
      "div",
      { class: "row" },
      h("p", { class: "soft grow" }, dateAndTime(match.started)),
      button("resume", closing(resume), {}, icon("play"), match.finished ? words.reopen : words.resume),
      button("delete", () => confirmDeletion(match), {}, icon("trash"), words.delete),
    ),
    raceChart(match.race, match.rules.target),
    sheet(match, false),
  ]);
}

function matchRow(match) {
  const lines = [
    h("b", {}, match.winner && icon("crown"), outcome(match)),
    h("span", {}, standings(match.standings)),
    h("small", {}, `${dateAndTime(match.started)} · ${words.throwCount(match.throws)}`),
  ];
  return h(
    "li",
    {},
    button(`match-${match.id}`, () => openMatch(match.id), {}, lines),
  );
}

function matchList(first) {
  const list = h("ol", { class: "matches" });
  let oldest;
  const more = button(
    "more",
    async () => add(await request("GET", `/api/matches?before=${oldest}`)),
    {},
    words.showMore,
  );
  function add(page) {
    if (!page) return;
    list.append(...page.matches.map(matchRow));
    oldest = page.matches.at(-1)?.id;
    more.hidden = !page.more;
  }
  add(first);
  return [list, more];
}

export async function drawHistory() {
  const [page, figures] = await Promise.all([
    request("GET", "/api/matches"),
    request("GET", "/api/statistics"),
  ]);
  if (!page || !figures) return;
  const card = (title, ...content) => h("section", { class: "card stack" }, h("h2", {}, title), content);
  const download = (form) =>
    h("a", { class: "button", href: `/api/export.${form}` }, icon("download"), form.toUpperCase());
  const played = page.matches.length > 0;
  fill(
    byId("history"),
    h(
      "div",
      { class: "row heading" },
      h("h1", { class: "grow" }, words.history),
      h("a", { class: "button on-felt", href: "#" }, icon("back"), words.backToGame),
    ),
    card(
      words.matches,
      played
        ? [matchList(page), h("div", { class: "row" }, ["csv", "json"].map(download))]
        : h("p", {}, words.noMatches),
      h("p", { class: "soft" }, words.pictureCap(figures.picture_cap)),
    ),
    h(
      "div",
      { class: "figures" },
      played && card(words.players, playerTable(figures.players)),
      card(words.howTheyFall, poseBars(figures.poses)),
    ),
  );
}
