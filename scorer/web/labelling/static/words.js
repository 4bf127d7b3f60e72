// The labelling page's texts. An element with `data-word` shows that text, and `data-label` names it.

import { preferences } from "/static/js/preferences.js";
import de from "./words/de.js";
import en from "./words/en.js";

export const words = { en, de }[preferences.language];

export function translatePage() {
  document.documentElement.lang = preferences.language;
  for (const element of document.querySelectorAll("[data-word]")) element.prepend(words.page[element.dataset.word]);
  for (const element of document.querySelectorAll("[data-label]")) element.ariaLabel = words.page[element.dataset.label];
}
