// The top of the page: its buttons, and what has gone wrong.

import { button, byId, h, redraw } from "./dom.js";
import { openHowToPlay } from "./help/how-to-play.js";
import { demoButton, isHost, leaveDemoButton } from "./host.js";
import { icon, labelled, pigFace } from "./icons.js";
import { link, troubleText } from "./link.js";
import { openMenu } from "./menu.js";
import { openPhones } from "./phones.js";
import { prefer, preferences } from "./preferences.js";
import { hush, tapped } from "./sound/voice.js";
import { words } from "./words.js";
import { errorText } from "./words/errors/index.js";

let dismissed = null;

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
  const notes = [state.demo && words.demo, state.match && !preferences.muted && !tapped && words.tapForSound];
  const note = notes.filter(Boolean).join(" · ");
  const felt = { class: "on-felt" };
  redraw(aside, [note, Boolean(state.match), state.can_leave_demo], () => [
    leaveDemoButton(state, felt),
    !state.match && demoButton(state, felt),
    note && h("p", {}, note),
  ]);
  redraw(tools, [preferences, state.lan], () => buttons(state));
}

export function drawBanners() {
  const notice = link.state?.notice?.id === dismissed ? null : link.state?.notice;
  const dismiss = () => {
    dismissed = notice.id;
    drawBanners();
  };
  const closer = button("dismiss", dismiss, { "aria-label": words.close }, icon("close"));
  redraw(byId("banners"), [troubleText(), notice], () => [
    link.trouble && h("p", { id: "offline" }, troubleText()),
    notice && h("p", { id: "notice" }, `${words.notices[notice.kind]} ${errorText(notice)}`, closer),
  ]);
}
