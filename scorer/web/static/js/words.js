import { preferences } from "./preferences.js";
import de from "./words/de.js";
import en from "./words/en.js";

export const LANGUAGES = { en, de };

// Given `{ en, de }`, returns an object whose properties are the texts in the language chosen now.
export const translated = (languages) =>
  new Proxy({}, { get: (_, key) => languages[preferences.language][key] });

export const words = translated(LANGUAGES);

export const percent = (share, digits = 0) =>
  share.toLocaleString(preferences.language, { style: "percent", minimumFractionDigits: digits });

export const decimal = (number, least = 0) =>
  number.toLocaleString(preferences.language, { minimumFractionDigits: least, maximumFractionDigits: 1 });

export const signed = (points) => (points < 0 ? `−${-points}` : `+${points}`);

export const dateAndTime = (iso) =>
  new Date(iso).toLocaleString(preferences.language, { dateStyle: "medium", timeStyle: "short" });

export const standings = (totals) => totals.map(({ name, total }) => `${name} ${total}`).join(" · ");
