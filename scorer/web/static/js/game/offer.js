// After a correction, the question whether the later throws were another player's.

import { button, h, redraw } from "../dom.js";
import { icon } from "../icons.js";
import { once, request } from "../link.js";
import { outcomeLine } from "../sheet/preview.js";
import { words } from "../words.js";

export const offerPart = h("div", { id: "offer", class: "query", role: "group", "aria-labelledby": "offer-text" });

export function drawOffer(match) {
  const { offer } = match;
  offerPart.hidden = !offer;
  if (!offer) return;
  const { id, kind, move, player, preview } = offer;
  const yes = once({ action: "reassign", move, player });
  // The next question may take this one's place, with the same answers.
  redraw(offerPart, [match.id, offer, match.players], () => [
    h(
      "p",
      {},
      h("b", { id: "offer-text" }, words.offerQuestions[kind](player)),
      h("small", {}, `${words.passing.yes}: ${outcomeLine(preview, player)}`),
    ),
    button("offer", yes, { class: "primary", "data-once": true }, icon("check"), words.passing.yes),
    button("decline", () => request("DELETE", `/api/offers/${id}`), { "data-once": true }, words.no),
  ]);
}
