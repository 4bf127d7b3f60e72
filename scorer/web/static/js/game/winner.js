import { raceChart } from "../chart.js";
import { h } from "../dom.js";
import { icon, pigFace, seatColour } from "../icons.js";
import { pictureOf, rollName } from "../pigs.js";
import { decimal, signed, words } from "../words.js";

const CONFETTI = 36;
const LONG_HEADLINE = 18; // characters

function confetti() {
  const piece = (_, at) =>
    h("i", { style: `${seatColour(at)}; --x: ${Math.random()}; --wait: ${Math.random()}` });
  return h("div", { class: "confetti" }, Array.from({ length: CONFETTI }, piece));
}

// Winning a series outranks winning its last match.
export function verdict({ winner, series }) {
  if (series?.winner) return words.winsSeries(series.winner, series.best_of);
  return winner ? words.wins(winner) : words.nobodyWins;
}

const bestThrow = (entry) =>
  h(
    "figure",
    { id: "best-throw" },
    pictureOf(entry, words.closeUp),
    h(
      "figcaption",
      { class: "caption" },
      h("small", {}, `${words.bestThrow} · ${entry.player}`),
      h("b", {}, `${rollName(entry.roll)} ${signed(entry.points)}`),
    ),
  );

// What leads the screen, and the chart that comes last.
export function winnerScreen(match) {
  const { winner, players, race, rules, awards, best_throw: best } = match;
  const seatOf = (seated) => players.findIndex(({ name }) => name === seated);
  const award = ({ player, kind, value, roll }) =>
    h(
      "li",
      { style: seatColour(seatOf(player)) },
      pigFace(seatOf(player)),
      h(
        "p",
        {},
        h("b", {}, `${player}: ${words.awards[kind].title}`),
        h("span", {}, words.awards[kind].text(decimal(value), words.rolls[roll])),
      ),
    );
  const top = [
    winner && confetti(),
    h(
      "div",
      { class: "champion" },
      winner && h("span", { class: "crowned" }, icon("crown"), pigFace(seatOf(winner))),
      h("h1", { class: verdict(match).length > LONG_HEADLINE && "long" }, verdict(match)),
    ),
    h("div", { class: "honours" }, best && bestThrow(best), h("ul", { id: "awards" }, awards.map(award))),
  ];
  return [top, raceChart(race, rules.target)];
}

function tally(id, title, wins) {
  const count = ([name, number]) => h("span", {}, name, h("b", {}, number));
  return h("p", { id, class: "wins" }, icon("crown"), h("b", {}, title), wins.map(count));
}

// The wins in the series, if one is being played, and those of the whole evening.
export function eveningWins({ match, tonight }) {
  const { best_of, wins } = match?.series ?? {};
  return [
    best_of && tally("series", words.bestOf(best_of), Object.entries(wins)),
    tonight.length > 0 &&
      tally(
        "tonight",
        words.tonight,
        tonight.map(({ name, wins }) => [name, wins]),
      ),
  ];
}
