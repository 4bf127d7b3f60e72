// Beside the picture: each pig close up, the legend of poses, and what is known of the label.

import { $, $$, element, pictureUrl, POSES, poseUrl, shape } from "./common.js";
import { lengthOf, middleOf } from "./stage.js";
import { words } from "./words.js";

const CLOSE_UP_MARGIN = 1.35;
const SURE = 0.9;

$("#legend").append(
  ...Object.entries(POSES).map(([pose, name], index) =>
    element("button", { "data-do": pose },
      element("img", { src: poseUrl(pose), alt: "" }), name, element("kbd", {}, `${index + 1}`))),
);

function closeUp({ name, width, height }, box) {
  const [[x, y], side] = [middleOf(box), lengthOf(box) * CLOSE_UP_MARGIN];
  const viewBox = [x - side / 2, y - side / 2, side, side].join(" ");
  return shape("svg", { viewBox, "aria-hidden": true }, shape("image", { href: pictureUrl(name, "image"), width, height }));
}

function verdict({ state, by, pigs, sureness, hint, dispute }) {
  if (state === "labelled") return words.labelledBy[by];
  if (state === "discarded") return words.page.discarded;
  if (by === "person") return words.rightNow;
  if (!pigs.length) return words.seeNone;
  if (dispute && dispute !== "no_pigs") return words.importedRight;
  return sureness >= SURE || hint?.poses.length ? words.right : words.notSure;
}

function remark({ state, twin, hint, dispute }) {
  const poses = (hint?.poses ?? []).map((pose) => POSES[pose]);
  const said = [poses.join(" + "), hint?.relation !== "apart" && words.page[hint?.relation]?.trim()].filter(Boolean);
  return [
    state === "waiting" && said.length ? words.noted(said.join(", ")) : "",
    dispute ? words.disputed(words.disputes[dispute]) : "",
    twin ? words.twin(twin) : "",
  ].filter(Boolean).join(" ");
}

export function showPanel(picture, chosen, onChoose) {
  const { pigs, relation } = picture;
  $("#verdict").textContent = verdict(picture);
  $("#remark").textContent = remark(picture);
  $("#remark").hidden = !remark(picture);
  $("[data-do=reread]").hidden = !picture.dispute || picture.dispute === "no_pigs";
  $("#caption").textContent = picture.origin ?? picture.name;
  $("#pigs").replaceChildren(
    ...pigs.map((pig, index) =>
      element("button", { "aria-pressed": index === chosen, onclick: () => onChoose(index) },
        closeUp(picture, pig.box),
        element("span", {}, POSES[pig.pose] ?? words.whichPose),
        index === (chosen + 1) % pigs.length && index !== chosen ? element("kbd", {}, words.page.space) : "")),
  );
  for (const button of $$("#legend button")) {
    button.setAttribute("aria-pressed", button.dataset.do === pigs[chosen]?.pose);
  }
  for (const button of $$("#relations button")) {
    button.setAttribute("aria-pressed", button.dataset.do === relation);
    button.disabled = pigs.length !== 2;
  }
  $("#accept span").textContent = words.confirm(pigs.length);
}
