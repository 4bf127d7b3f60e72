// Renaming a player across the history, or merging two spellings of one name.

import { closeDialog, openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { icon } from "../icons.js";
import { request } from "../link.js";
import { nameField } from "../setup/names.js";
import { words } from "../words.js";

// Only the server knows which names are equal, so it says when a rename would be a merge.
async function rename(change, handlers) {
  if (await request("POST", "/api/players/rename", change, handlers)) closeDialog();
}

// A merge cannot be taken back, so it is asked about.
function confirmMerge(player, to, back) {
  openDialog("small", words.reallyMerge(player, to), [
    h("p", {}, words.mergeHelp(to)),
    h(
      "div",
      { class: "row" },
      button("really-merge", () => rename({ player, to, merge: true }), { class: "danger" }, words.merge),
      button("cancel", back, { autofocus: true }, words.cancel),
    ),
  ]);
}

export function openRename(player, names) {
  const others = names.filter((name) => name !== player);
  const merge = (to) => confirmMerge(player, to, () => openRename(player, names));
  const field = nameField({ value: player, required: true, autofocus: true });
  const onsubmit = (event) => {
    event.preventDefault();
    rename({ player, to: field.value.trim() }, { merge_needed: ({ details }) => merge(details.to) });
  };
  const chip = (name) => button(`merge-${name}`, () => merge(name), {}, name);
  openDialog("small", words.renamePlayer(player), [
    h(
      "form",
      { class: "adder", onsubmit },
      field,
      h("button", { "data-key": "rename" }, icon("check"), words.save),
    ),
    others.length > 0 && [
      h("h3", {}, words.samePersonAs),
      h("div", { class: "row chips" }, others.map(chip)),
    ],
  ]);
}
