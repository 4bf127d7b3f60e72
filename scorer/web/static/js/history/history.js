// Saved matches, and what they add up to.

import { raceChart } from "../chart.js";
import { countFigures } from "../count/figures.js";
import { words as countWords } from "../count/lines.js";
import { closing, openDialog } from "../dialog.js";
import { button, byId, h, redraw } from "../dom.js";
import { icon } from "../icons.js";
import { link, request, send } from "../link.js";
import { filmLink } from "../other-uses.js";
import { openSavedThrow } from "../sheet/mending.js";
import { openSavedMatch } from "../sheet/saved.js";
import { tile } from "../sheet/trail.js";
import { dateAndTime, standings, words } from "../words.js";
import { playerTable, poseBars } from "./statistics.js";

let loaded = null;
let loadedAfter = null; // how the matches stood when loading last began
let wanted = 1; // matches; it grows with "Show more"

function outcome({ count, finished, winner }) {
  if (count) return countWords.title;
  if (!finished) return words.unfinished;
  return winner ? words.wins(winner) : words.nobodyWins;
}

function confirmDeletion(match) {
  const remove = () => request("DELETE", `/api/matches/${match.id}`);
  const buttons = [
    button("really-delete", closing(remove), { class: "danger" }, icon("trash"), words.delete),
    button("keep", () => openMatch(match.id), { autofocus: true }, words.keep),
  ];
  openDialog("small", words.reallyDelete, [
    match.id === link.state.match?.id &&
      h("p", { class: "warning" }, icon("warning"), words.deletingMatchInPlay),
    h("p", {}, standings(match.standings)),
    h("div", { class: "row" }, buttons),
  ]);
}

// Resuming and correcting take over every screen, so they ask first if another match is under way.
function takeOver(action, id) {
  const { match, activity } = link.state;
  const go = closing(async () => (await send({ action, match: id })) && (location.hash = ""));
  if (!match || match.id === id || match.finished || !match.entry_count || activity === "demo") return go();
  openDialog("small", words.interruptMatch, [
    h("p", {}, words.interruptHelp[action]),
    h(
      "div",
      { class: "row" },
      button("interrupt", go, { class: "primary" }, action === "resume" ? words.resume : words.reopen),
      button("cancel", () => openMatch(id), { autofocus: true }, words.cancel),
    ),
  ]);
}

function openMatch(id) {
  const heading = (match) => [
    h(
      "div",
      { class: "row" },
      h("p", { class: "soft grow" }, dateAndTime(match.started)),
      !match.finished && button("resume", () => takeOver("resume", id), {}, icon("play"), match.count ? countWords.goOn : words.resume),
      button("review", () => takeOver(id === link.state.match?.id ? "resume" : "review", id), {}, icon("edit"), words.reopen),
      button("delete", () => confirmDeletion(match), {}, icon("trash"), words.delete),
    ),
    match.count ? countFigures(id, match.count) : raceChart(match.race, match.rules.target),
  ];
  const enlarge = (entry) => openSavedThrow(id, entry, () => openMatch(id));
  const savedTile = (match, entry) =>
    tile(
      entry,
      match.standings.map(({ name }) => name),
      entry.picture && enlarge,
    );
  openSavedMatch(id, { title: outcome, heading, tile: savedTile });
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

function matchList({ matches, more }) {
  const showMore = () => {
    wanted = matches.length + 1;
    load();
  };
  const download = (form) =>
    h(
      "a",
      { class: "button", href: `/api/export.${form}`, "data-key": form },
      icon("download"),
      form.toUpperCase(),
    );
  return [
    h("ol", { class: "matches" }, matches.map(matchRow)),
    more && button("more", showMore, {}, words.showMore),
    h("div", { class: "row" }, ["csv", "json"].map(download)),
  ];
}

function cards({ listing, figures }) {
  const card = (title, ...content) => h("section", { class: "card stack" }, h("h2", {}, title), content);
  const played = listing.matches.length > 0;
  return [
    h(
      "div",
      { class: "row heading" },
      h("h1", { class: "grow" }, words.history),
      filmLink("history-", "on-felt"),
      h("a", { class: "button on-felt", href: "#", "data-key": "back" }, icon("back"), words.backToGame),
    ),
    card(
      words.matches,
      played ? matchList(listing) : h("p", {}, words.noMatches),
      h("p", { class: "soft" }, words.pictureCap(figures.picture_cap)),
    ),
    h(
      "div",
      { class: "figures" },
      played && card(words.players, playerTable(figures.players)),
      card(words.howTheyFall, poseBars(figures.poses)),
    ),
  ];
}

async function loadListing() {
  let listing = await request("GET", "/api/matches");
  while (listing?.more && listing.matches.length < wanted) {
    const page = await request("GET", `/api/matches?before=${listing.matches.at(-1).id}`);
    listing = page && { ...page, matches: [...listing.matches, ...page.matches] };
  }
  return listing;
}

let loads = 0;
async function load() {
  const number = (loads += 1);
  const [listing, figures] = await Promise.all([loadListing(), request("GET", "/api/statistics")]);
  if (number !== loads || !listing || !figures) return;
  loaded = { listing, figures };
  dispatchEvent(new Event("redraw"));
}

// Loads again when it is opened, and after each change to any match while it stays open.
export function drawHistory({ activity, revision, history_changes }) {
  const latest = byId("history").hidden ? null : JSON.stringify([activity, revision, history_changes]);
  if (latest && latest !== loadedAfter) load();
  loadedAfter = latest;
  if (latest && loaded) redraw(byId("history"), loaded, () => cards(loaded));
}
