// What is needed once an evening: players, phones, the card, recording, the language and Quit.

import { openCameraSetup } from "./camera-setup/steps.js";
import { closing, openDialog } from "./dialog.js";
import { button, byId, fill, h, redraw } from "./dom.js";
import { otherUses } from "./other-uses.js";
import { openPlayers } from "./game/players.js";
import { demoButton, quitButton } from "./host.js";
import { icon, pigFace } from "./icons.js";
import { link, request, send } from "./link.js";
import { openPhones, televisionButton } from "./phones.js";
import { prefer, preferences } from "./preferences.js";
import { localVoice } from "./sound/voice.js";
import { LANGUAGES, words } from "./words.js";

function openCard() {
  const card = () => h("img", { class: "code", src: "/api/card.png", alt: words.bankCard });
  fill(byId("print"), card(), h("p", {}, pigFace(), words.bank));
  openDialog("small", words.bankCard, [
    h("p", {}, words.bankCardHelp),
    card(),
    button("print", () => print(), { class: "primary" }, words.print),
  ]);
}

function languageButton([language, { language: name }]) {
  const chosen = language === preferences.language;
  return button(
    language,
    () => prefer({ language }),
    { "aria-pressed": chosen, lang: language },
    chosen && icon("check"),
    name,
  );
}

function items(state) {
  const { match } = state;
  const { recording } = state.camera;
  const item = (sign, text, act, attributes) => button(`menu-${sign}`, act, attributes, icon(sign), text);
  const record = () => request("PATCH", "/api/camera", { recording: !recording });
  const passToBank = () => request("PUT", "/api/passing", { on: !state.passing.on });
  return [
    h("div", { class: "row languages" }, Object.entries(LANGUAGES).map(languageButton)),
    !preferences.muted && !localVoice() && h("p", { class: "soft", id: "no-voice" }, words.noVoice),
    match && !match.count && item("people", words.players, openPlayers),
    item("camera", words.cameraCheck, openCameraSetup),
    item("phone", words.phones, openPhones),
    televisionButton(),
    item("card", words.bankCard, openCard),
    item("coins", words.passing.name, passToBank, { role: "switch", "aria-checked": state.passing.on }),
    item("record", words.record, record, { role: "switch", "aria-checked": Boolean(recording) }),
    recording && h("p", { class: "soft" }, words.recordingTo(recording)),
    otherUses("menu-"),
    h("a", { class: "button", href: "/label/" }, icon("teach"), words.teach),
    match &&
      item(
        "plus",
        words.newGame,
        closing(() => send({ action: "close" })),
      ),
    demoButton(state),
    quitButton(),
  ];
}

export function openMenu() {
  openDialog(
    "menu",
    () => words.more,
    (body) => {
      const { match, camera, activity, passing } = link.state;
      const shown = [Boolean(match), match?.finished, activity, camera.recording, passing.on];
      redraw(body, shown, () => items(link.state));
    },
  );
}
