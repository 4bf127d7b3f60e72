// Typing a player's name, when setting up and when someone joins.

import { h } from "../dom.js";
import { LIMITS } from "../pigs.js";
import { clearToast, toast } from "../toast.js";
import { words } from "../words.js";

export const isAmong = (name, names) => names.some((other) => other.toLowerCase() === name.toLowerCase());

// Whether the name can be seated. If not, the player is told why.
export function canSeat(name, seated) {
  const objection =
    (isAmong(name, seated) && words.nameTaken(name)) ||
    ([...name].length > LIMITS.name_length && words.nameTooLong(LIMITS.name_length)) ||
    (seated.length >= LIMITS.players && words.tableFull(LIMITS.players));
  if (objection) toast(objection);
  else clearToast();
  return Boolean(name) && !objection;
}

export const nameField = (attributes) =>
  h("input", {
    "data-key": "name",
    "aria-label": words.name,
    placeholder: words.name,
    autocomplete: "off",
    autocapitalize: "words",
    ...attributes,
  });
