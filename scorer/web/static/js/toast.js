import { byId } from "./dom.js";

const SHOWN_MS = 6000;
let timer;

export function toast(text) {
  const note = byId("toast");
  // An open dialog covers everything that is not inside it.
  (document.querySelector("dialog[open]") ?? document.body).append(note);
  note.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(clearToast, SHOWN_MS);
}

export function clearToast() {
  const note = byId("toast");
  note.textContent = "";
  document.body.append(note);
}
