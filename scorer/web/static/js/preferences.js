// What each device chooses for itself.

const KEY = "pigscore";

export const preferences = {
  language: navigator.language.startsWith("de") ? "de" : "en",
  muted: location.protocol === "https:", // a phone, which leaves the talking to the computer
  hint: false,
  kern: false, // whether a count shows his figures
  ...JSON.parse(localStorage.getItem(KEY)),
};

export function prefer(choices) {
  localStorage.setItem(KEY, JSON.stringify(Object.assign(preferences, choices)));
  dispatchEvent(new Event("redraw"));
}

// A teacher asks for Kern's figures in one tab, and the class looks at the television view in another.
addEventListener("storage", ({ key, newValue }) => {
  if (key !== KEY) return;
  preferences.kern = Boolean(JSON.parse(newValue)?.kern);
  dispatchEvent(new Event("redraw"));
});
