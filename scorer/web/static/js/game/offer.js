// After a correction, the offer to give the later throws to the player who probably made them.

import { button, h, redraw } from "../dom.js";
import { icon } from "../icons.js";
import { once } from "../link.js";
import { outcomeLine } from "../sheet/preview.js";
import { words } from "../words.js";

export const offerPart = h("div", { id: "offer" });
let declined = null;

export function drawOffer(match) {
  const { offer } = match;
  const name = offer && `${match.id}.${offer.id}`;
  offerPart.hidden = !offer || name === declined;
  if (offerPart.hidden) return;
  const { kind, move, player, preview } = offer;
  const decline = () => {
    declined = name;
    dispatchEvent(new Event("redraw"));
  };
  redraw(offerPart, [name, offer], () => [
    button(
      "offer",
      once({ action: "reassign", move, player }),
      { class: "mend primary" },
      icon("people"),
      h("span", {}, words.offers[kind](player), h("small", {}, outcomeLine(preview, player))),
    ),
    button("decline", decline, {}, words.no),
  ]);
}
