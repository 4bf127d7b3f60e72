// The page's one dialog.

import { button, byId, fill, focusKey, h } from "./dom.js";
import { icon } from "./icons.js";
import { clearToast } from "./toast.js";
import { words } from "./words.js";

const dialog = byId("dialog");
let opener; // the key of the control that opened it, and the part of the page that holds that
let pressedOutside = false;
let refresh;
let stepAt = history.state?.dialog && location.href; // set while the browser is at a dialog's step of its history

// `content` is its children, or a function that draws them into the body whenever the page is redrawn.
export function openDialog(kind, title, content) {
  const heading = h("h2", { id: "dialog-title" });
  const closer = button("close", closeDialog, {}, icon("close"));
  const body = h("div", { class: "dialog-body" });
  const live = typeof content === "function";
  refresh = () => {
    heading.textContent = typeof title === "function" ? title() : title;
    closer.ariaLabel = words.close;
    if (live) content(body);
  };
  clearToast();
  if (!live) fill(body, content);
  refresh();
  dialog.dataset.kind = kind;
  dialog.replaceChildren(h("div", { class: "card-head" }, heading, closer), body);
  if (!dialog.open) {
    const { activeElement } = document;
    opener = [
      activeElement.dataset.key,
      activeElement.closest("header, section[id], div[id], form") ?? undefined,
    ];
    dialog.showModal();
    if (!history.state?.dialog) history.pushState({ dialog: true }, "");
    stepAt = location.href;
  }
  (body.querySelector("[autofocus]") ?? closer).focus({ preventScroll: true });
  dialog.scrollTop = 0;
}

export const closeDialog = () => dialog.close();

// A handler that closes the dialog and then acts.
export const closing = (act) => () => {
  closeDialog();
  act();
};

export function refreshDialog() {
  if (dialog.open) refresh();
}

dialog.addEventListener("close", () => {
  if (dialog.open) return; // another has taken its place
  clearToast();
  dialog.replaceChildren();
  if (document.activeElement !== document.body) return;
  const [key, part] = opener;
  focusKey(key, part?.isConnected && !part.closest("[hidden]") ? part : byId("main"));
});

// Back closes the dialog. One that was closed in another way leaves its step behind, which Back passes over:
// taking it out at once would race with the next dialog or link.
addEventListener("popstate", ({ state }) => {
  const spent = stepAt === location.href && !dialog.open;
  stepAt = state?.dialog && location.href;
  closeDialog();
  if (spent) history.back();
});

dialog.addEventListener("pointerdown", ({ target, clientX, clientY }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const outside = clientX < left || clientX > right || clientY < top || clientY > bottom;
  pressedOutside = target === dialog && outside;
});

dialog.addEventListener("click", ({ target }) => target === dialog && pressedOutside && closeDialog());
