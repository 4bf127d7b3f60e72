// The top of the page: its buttons, and what has gone wrong.

import { isSettingUpCamera } from "./camera-setup/steps.js";
import { foundMirror } from "./camera-status.js";
import { button, byId, h, redraw } from "./dom.js";
import { openHowToPlay } from "./help/how-to-play.js";
import { isHost, leaveDemoButton } from "./host.js";
import { icon, labelled, pigFace } from "./icons.js";
import { link, request, troubleText } from "./link.js";
import { openMenu } from "./menu.js";
import { openPhones } from "./phones.js";
import { prefer, preferences } from "./preferences.js";
import { hush, tapped } from "./sound/voice.js";
import { words } from "./words.js";
import { errorText } from "./words/errors/index.js";

let dismissed = null;
let cameraBefore; // as the last state had it
let tellOfMirror = false;

function toggleSound() {
  hush();
  prefer({ muted: !preferences.muted });
}

function buttons({ lan }) {
  const { muted, hint } = preferences;
  const felt = (pressed) => ({ class: "on-felt", "aria-pressed": pressed });
  return [
    button("sound", toggleSound, felt(!muted), labelled(muted ? "muted" : "sound", words.sound)),
    button("hint", () => prefer({ hint: !hint }), felt(hint), labelled("hint", words.hint)),
    button("help", () => openHowToPlay(), felt(), labelled("help", words.howToPlay)),
    lan && isHost && button("phones", openPhones, felt(), labelled("phone", words.phones)),
    h(
      "a",
      { class: "button on-felt", href: "#history", "data-key": "history" },
      labelled("history", words.history),
    ),
    button("menu", openMenu, felt(), labelled("menu", words.more)),
  ];
}

const brand = h("a", { class: "brand", href: "#" }, pigFace(), h("span", {}, "Pig Scorer"));
const aside = h("div", { class: "aside" });
const tools = h("nav", { class: "row" });
byId("bar").append(brand, aside, tools);

export function drawBar(state) {
  const notes = [state.activity === "demo" && words.demo, state.match && !preferences.muted && !tapped && words.tapForSound];
  const note = notes.filter(Boolean).join(" · ");
  const felt = { class: "on-felt" };
  redraw(aside, [note, state.activity], () => [
    leaveDemoButton(state, felt),
    note && h("p", {}, note),
  ]);
  redraw(tools, [preferences, state.lan], () => buttons(state));
}

// Why the camera is not scoring the match on the screen, and the way back.
function activityBanner(activity) {
  const { text, back } = words.activities[activity];
  const end = button("end-activity", () => request("DELETE", "/api/activity"), {}, back);
  return h("p", { id: "activity", class: "calm" }, text, end);
}

function closer(key, dismiss) {
  const act = () => {
    dismiss();
    drawBanners();
  };
  return button(key, act, { "aria-label": words.close }, icon("close"));
}

export function drawBanners() {
  const { state } = link;
  const notice = state?.notice?.id === dismissed ? null : state?.notice;
  const activity = state?.match && state.activity in words.activities && !isSettingUpCamera() && state.activity;
  const camera = state?.camera;
  tellOfMirror = camera?.mirror_found && (tellOfMirror || foundMirror(camera, cameraBefore));
  cameraBefore = camera;
  redraw(byId("banners"), [troubleText(), notice, activity, tellOfMirror], () => [
    link.trouble && h("p", { id: "offline" }, troubleText()),
    notice &&
      h(
        "p",
        { id: "notice" },
        [words.notices[notice.kind], errorText(notice)].filter(Boolean).join(" "),
        closer("dismiss", () => (dismissed = notice.id)),
      ),
    activity && activityBanner(activity),
    tellOfMirror &&
      h(
        "p",
        { id: "mirror-found", class: "calm" },
        words.mirrorFound,
        closer("dismiss-mirror", () => (tellOfMirror = false)),
      ),
  ]);
}
