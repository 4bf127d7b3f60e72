import { raceChart } from "../chart.js";
import { h } from "../dom.js";
import { icon, pigFace, seatColour } from "../icons.js";
import { words } from "../words.js";

const CONFETTI = 36;

function confetti() {
  const piece = (_, at) =>
    h("i", { style: `${seatColour(at)}; --x: ${Math.random()}; --wait: ${Math.random()}` });
  return h("div", { class: "confetti" }, Array.from({ length: CONFETTI }, piece));
}

export function winnerScreen({ winner, players, race, rules }) {
  const seat = players.findIndex(({ name }) => name === winner);
  return [
    winner && confetti(),
    h(
      "div",
      { class: "champion" },
      winner && h("span", { class: "crowned" }, icon("crown"), pigFace(seat)),
      h("h1", {}, winner ? words.wins(winner) : words.nobodyWins),
    ),
    raceChart(race, rules.target),
  ];
}

function tally(id, title, wins) {
  const count = ([name, number]) => h("span", {}, name, h("b", {}, number));
  return h("p", { id, class: "wins" }, icon("crown"), h("b", {}, title), wins.map(count));
}

// The wins in the series, if one is being played, and those of the whole evening.
export function eveningWins({ match, tonight }) {
  const { best_of, winner, wins } = match?.series ?? {};
  return [
    best_of &&
      tally(
        "series",
        winner ? words.winsSeries(winner, best_of) : words.bestOf(best_of),
        Object.entries(wins),
      ),
    tonight.length > 0 &&
      tally(
        "tonight",
        words.tonight,
        tonight.map(({ name, wins }) => [name, wins]),
      ),
  ];
}
