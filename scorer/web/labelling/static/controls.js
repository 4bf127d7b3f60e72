// Keys and buttons of the editor. A button names its action in `data-do`.

import { $, complain, isForControl, POSES } from "./common.js";

const KEYS = {
  enter: "accept", " ": "other", 0: "no-pose", a: "apart", t: "touching", s: "stacked", n: "no-pigs", x: "discard",
  z: "undo", j: "next", k: "previous", pagedown: "page-on", pageup: "page-back", b: "add", delete: "remove",
  backspace: "remove", "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", f: "focus", h: "help", "?": "help",
  arrowleft: "left", arrowright: "right", arrowup: "up", arrowdown: "down",
  ...Object.fromEntries(Object.keys(POSES).map((pose, index) => [index + 1, pose])),
};
const REPEATING = ["left", "right", "up", "down", "next", "previous", "zoom-in", "zoom-out"];
const FINISHING = ["accept", "no-pigs", "discard"];
const NEEDING_NO_PICTURE = ["undo", "help"];

export function addControls(editor) {
  const actions = {
    accept: () => editor.finish("labelled"),
    "no-pigs": () => editor.finish("labelled", { pigs: [], relation: null }),
    discard: () => editor.finish("discarded"),
    other: () => editor.choose(),
    "no-pose": () => editor.setPose(null),
    undo: () => editor.undo(),
    next: () => editor.step(1),
    previous: () => editor.step(-1),
    "page-on": () => editor.page(1),
    "page-back": () => editor.page(-1),
    drag: () => editor.toggleDragging(),
    reread: () => editor.reread(),
    add: () => editor.addBox(),
    remove: () => editor.removeBox(),
    "zoom-in": () => editor.zoom(1),
    "zoom-out": () => editor.zoom(-1),
    focus: () => editor.focus(),
    help: () => $("#help").showModal(),
    left: (event) => editor.nudge(-1, 0, event.shiftKey),
    right: (event) => editor.nudge(1, 0, event.shiftKey),
    up: (event) => editor.nudge(0, -1, event.shiftKey),
    down: (event) => editor.nudge(0, 1, event.shiftKey),
  };
  for (const pose in POSES) actions[pose] = () => editor.setPose(pose);
  for (const relation of ["apart", "touching", "stacked"]) actions[relation] = () => editor.setRelation(relation);

  function act(action, event) {
    if (!editor.ready || !(editor.picture || NEEDING_NO_PICTURE.includes(action))) return;
    complain("");
    actions[action](event);
  }

  $("#label").addEventListener("click", (event) => {
    const { do: action, pile } = event.target.closest("button")?.dataset ?? {};
    // The first half of a double click has brought up another picture, which nobody has seen yet.
    if (action && !(event.detail > 1 && FINISHING.includes(action))) act(action, event);
    if (pile) editor.openPile(pile);
  });

  addEventListener("keydown", (event) => {
    // On a French keyboard the digits need Shift, so they also go by their place.
    const action = KEYS[event.code.match(/^Digit([1-6])$/)?.[1] ?? event.key.toLowerCase()];
    const withModifier = event.altKey || ((event.ctrlKey || event.metaKey) && action !== "undo");
    if (!action || withModifier || isForControl(event) || $("#label").hidden || $("dialog[open]")) return;
    event.preventDefault();
    if (!event.repeat || REPEATING.includes(action)) act(action, event);
  });
}
