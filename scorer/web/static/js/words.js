import { preferences } from "./preferences.js";
import de from "./words/de.js";
import en from "./words/en.js";

export const LANGUAGES = { en, de };

// `words.bank` is that text in the language chosen now.
export const words = new Proxy({}, { get: (_, key) => LANGUAGES[preferences.language][key] });

export const percent = (share, digits = 0) =>
  share.toLocaleString(preferences.language, { style: "percent", minimumFractionDigits: digits });

export const decimal = (number) => number.toLocaleString(preferences.language, { maximumFractionDigits: 1 });

export const dateAndTime = (iso) =>
  new Date(iso).toLocaleString(preferences.language, { dateStyle: "medium", timeStyle: "short" });

export const standings = (totals) => totals.map(({ name, total }) => `${name} ${total}`).join(" · ");
