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
