// Choosing a video, sending it, and waiting for its scan.

import { button, byId, h, redraw } from "../js/dom.js";
import { icon } from "../js/icons.js";
import { request } from "../js/link.js";
import { toast } from "../js/toast.js";
import { errorText } from "../js/words/errors/index.js";
import { progressPart } from "./progress.js";
import { change, drawAgain, refresh, show, shown } from "./state.js";
import { texts } from "./words.js";

/** @type {{ name: string, share: number, sending: XMLHttpRequest } | null} */
export let upload = null;
/** @type {{ error: string, code: string } | null} */
let refusal = null;

const cancel = () => (upload ? upload.sending.abort() : change("POST", "close", { keep: false }));
const progress = progressPart("scan", cancel);
const chooser = h("input", { type: "file", accept: "video/*,.mkv,.mts,.ts", hidden: true });

/** @param {File} file */
async function send(file) {
  if (upload || shown.page?.film) return toast(texts.oneAtATime);
  refusal = null;
  if (!(await request("POST", "/api/film/room", { size: file.size }))) return refresh();
  const sending = new XMLHttpRequest(); // fetch tells nothing of an upload's progress
  const current = { name: file.name, share: 0, sending };
  upload = current;
  const query = new URLSearchParams({ name: file.name, modified: String(Math.max(file.lastModified, 0)) });
  sending.open("PUT", `/api/film?${query}`);
  sending.responseType = "json";
  sending.upload.onprogress = ({ loaded }) => {
    current.share = loaded / file.size;
    drawAgain();
  };
  sending.onerror = () => {
    refusal = { error: "the upload broke off", code: "film_upload_failed" };
  };
  sending.onloadend = () => {
    upload = null;
    if (sending.status === 200) return show(sending.response);
    refusal = sending.response ?? refusal;
    refresh();
  };
  sending.send(file);
  drawAgain();
}

chooser.addEventListener("change", () => {
  if (chooser.files?.length) send(chooser.files[0]);
  chooser.value = "";
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  if (event.dataTransfer?.files.length) send(event.dataTransfer.files[0]);
});
addEventListener("beforeunload", (event) => upload && event.preventDefault());

/** @param {import("pigscore/film").FilmPage} page */
const choosing = ({ most_hours, most_gigabytes }) => [
  h("h1", {}, texts.title),
  h("p", {}, texts.intro),
  refusal && h("p", { class: "warning", role: "alert" }, icon("warning"), errorText(refusal)),
  h(
    "div",
    { class: "drop" },
    button("choose", () => chooser.click(), { class: "primary" }, icon("film"), texts.choose),
    h("span", { class: "soft" }, texts.orDrop),
    chooser,
  ),
  h("small", { class: "soft" }, texts.limits(most_hours, most_gigabytes)),
];

/** @param {import("pigscore/film").FilmPage} page */
export function drawFile(page) {
  const { film } = page;
  const name = upload?.name ?? film?.name;
  if (!name) return void redraw(byId("file"), [refusal], () => choosing(page));
  const trouble = film?.scanning?.trouble;
  redraw(byId("file"), [name, trouble], () => [
    h("h1", {}, name),
    trouble && h("p", { class: "warning", role: "alert" }, icon("warning"), errorText(trouble)),
    progress.element,
  ]);
  if (upload || !film) return progress.update(texts.copying, upload?.share ?? null);
  if (!film.scanning) return progress.update(texts.found(film.throws), 1);
  const { reached, seconds_left } = film.scanning;
  progress.update(
    texts.scanning,
    film.seconds && reached / film.seconds,
    seconds_left,
    texts.found(film.throws),
  );
}
