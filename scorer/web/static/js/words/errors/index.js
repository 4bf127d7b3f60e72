// The server's errors in the page's language. English is the server's own message, and German is found by code.

import { preferences } from "../../preferences.js";
import camera from "./camera.js";
import film from "./film.js";
import labelling from "./labelling.js";
import match from "./match.js";
import server from "./server.js";

const GERMAN = { ...camera, ...film, ...labelling, ...match, ...server };

function sentence(text, details) {
  const named = Object.values(details).some((value) => value && text.startsWith(value)); // such as image.jpg
  return `${named ? text[0] : text[0].toUpperCase()}${text.slice(1)}${/[.?!]$/.test(text) ? "" : "."}`;
}

// One whole sentence for `{error, code, details}`: a refusal, or a notice in the state.
export function errorText({ error = "the server gave no reason", code = "unexpected", details = {} }) {
  return (preferences.language === "de" && GERMAN[code]?.(details)) || sentence(error, details);
}
