import { h, svg } from "./dom.js";

const SPEAKER = "M4 9.5h3.5L12 5.5v13l-4.5-4H4z";
const PATHS = {
  sound: `${SPEAKER}M15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12`,
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  hint: "M9.5 20.5h5M9 17c0-3-3-3.5-3-7.5a6 6 0 0 1 12 0c0 4-3 4.5-3 7.5z",
  help: "M8 8.5a4 4 0 1 1 6 3.5c-1.4.8-2 1.5-2 3M12 19.5v.1",
  edit: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  call: "M4 10v4h3l11 5V5L7 10zM8 14.5l1 5h2.5M21 10v4",
  history: "M4 4v16h16M8 15l4-5 3 3 5-7",
  menu: "M4 6.5h16M4 12h16M4 17.5h16",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  redo: "M16 5l4 4-4 4M20 9H10a5 5 0 0 0 0 10h4",
  plus: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  back: "M15 6l-6 6 6 6",
  pause: "M9 5v14M15 5v14",
  play: "M7 5l12 7-12 7z",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 10a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  check: "M5 12.5l5 5 9-11",
  warning: "M12 5v9M12 19v.1",
  people:
    "M9 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M2.5 20a6.5 6 0 0 1 13 0M16 4.5a3.5 3.5 0 0 1 0 6M18 14.5a6 6 0 0 1 3.5 5.5",
  phone: "M7 3h10v18H7zM11 17.5h2",
  television: "M3 5h18v12H3zM8 21h8",
  power: "M12 3v9M7 6.5a8 8 0 1 0 10 0",
  card: "M4 4h16v16H4zM8 8h4v4h4v4",
  record: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16M12 10.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3",
  teach: "M2 9l10-5 10 5-10 5zM6 11.5V17c4 3 8 3 12 0v-5.5",
  coins: "M5 7c0-4 14-4 14 0s-14 4-14 0v10c0 4 14 4 14 0V7M5 12c0 4 14 4 14 0",
  trash: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
  download: "M12 4v11M7 10.5l5 5 5-5M5 20h14",
  tally: "M6 5v14M10 5v14M14 5v14M18 5v14M3 16l18-8",
  film: "M3 5h18v14H3zM10 9l5 3-5 3z",
  crown: "M4 18L3 7l5.5 4L12 5l3.5 6L21 7l-1 11z",
};

export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[name] }));

// On a phone only the icon shows.
export const labelled = (name, text) => [icon(name), h("span", { class: "label" }, text)];

const HUES = [348, 200, 42, 140, 270, 18, 175, 310, 80, 225, 0, 110];

// Each seat has a colour, which never stands without the player's name.
export const seatColour = (seat) => `--hue: ${HUES[seat % HUES.length]}`;

export const pigFace = (seat = 0) =>
  svg(
    "svg",
    { class: "pig-face", style: seatColour(seat), viewBox: "0 0 64 64", "aria-hidden": true },
    svg("use", { href: "/static/pig.svg#pig" }),
  );
