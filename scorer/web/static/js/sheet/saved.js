// A saved match in a dialog, a page of moves at a time. It follows the match while it is open.

import { closeDialog, openDialog, refreshDialog } from "../dialog.js";
import { button, h, redraw } from "../dom.js";
import { link, request } from "../link.js";
import { preferences } from "../preferences.js";
import { words } from "../words.js";

// Loads at least `wanted` of the match's entries, as far as it has them.
async function load(id, wanted, handlers) {
  const match = await request("GET", `/api/matches/${id}`, undefined, handlers);
  while (match && match.entries.length < Math.min(wanted, match.entry_count)) {
    const page = await request("GET", `/api/matches/${id}?skip=${match.entries.length}`);
    if (!page?.entries.length) break;
    match.entries.push(...page.entries);
  }
  return match;
}

// `title`, `heading` and `tile` are given the match; `tile` also gets an entry.
export async function openSavedMatch(id, { title, heading = () => null, tile }) {
  const version = () => [link.state.match?.id === id && link.state.revision, link.state.history_changes].join();
  let loadedAt = version();
  let match = await load(id, 0);
  if (!match) return;

  async function reload(wanted, body) {
    const asked = (loadedAt = version());
    const loaded = await load(id, wanted, { no_such_match: () => body.isConnected && closeDialog() });
    if (!body.isConnected || asked !== loadedAt) return;
    match = loaded ?? match;
    refreshDialog();
  }

  openDialog(
    "sheet",
    () => title(match),
    (body) => {
      const { entries, entry_count } = match;
      if (loadedAt !== version()) reload(entries.length, body);
      redraw(body, [match, preferences.kern], () => [
        heading(match),
        h(
          "ol",
          { class: "sheet" },
          entries.map((entry) => tile(match, entry)),
        ),
        entries.length < entry_count &&
          button("more", () => reload(entries.length + 1, body), {}, words.showMore),
      ]);
    },
  );
}
