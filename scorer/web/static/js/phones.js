// The dialogs that let phones and televisions in: the switch, the QR code, and making a new code.

import { openDialog, refreshDialog } from "./dialog.js";
import { button, h, redraw } from "./dom.js";
import { isHost } from "./host.js";
import { icon } from "./icons.js";
import { link, request } from "./link.js";
import { translated } from "./words.js";
import texts from "./words/server.js";

const words = translated(texts);

// What the open dialog shows. `on` is the switch as it stood when the links were asked for.
let shown;

function show(changes) {
  Object.assign(shown, changes);
  refreshDialog();
}

async function loadLinks() {
  shown.on = link.state.lan;
  show({ links: (await request("GET", "/api/phones")) ?? [] });
}

async function makeNewCode() {
  await request("POST", "/api/phones/code");
  shown.asking = false;
  await loadLinks();
}

function phoneSwitch() {
  const { lan } = link.state;
  const flip = () => request("PUT", "/api/phones", { on: !lan });
  return isHost && button("allow-phones", flip, { role: "switch", "aria-checked": lan }, words.letIn);
}

function addressChoice() {
  const option = ({ address }, at) => h("option", { value: at, selected: at === shown.at }, address);
  const onchange = ({ target }) => show({ at: Number(target.value) });
  const choice = h("select", { "data-key": "address", onchange }, shown.links.map(option));
  return shown.links.length > 1 && h("label", { class: "address" }, words.address, choice);
}

function newCode() {
  if (!shown.asking) return button("new-code", () => show({ asking: true }), {}, words.newCode);
  // The harmless answer takes the first button's key, and so the keyboard's focus.
  return [
    h("p", {}, words.reallyNewCode),
    button("really-new-code", makeNewCode, { class: "primary" }, words.newCode),
    button("new-code", () => show({ asking: false }), {}, words.keepCode),
  ];
}

// `pick` takes one address's links, and gives the `{url, qr}` to show.
function invitation(whenOff, whenOn, pick) {
  const links = shown.links[shown.at] ?? shown.links[0];
  if (!link.state.lan || !links) return [h("p", {}, whenOff), h("p", { class: "soft" }, words.firewall)];
  const { url, qr } = pick(links);
  return [
    h("p", {}, links.address.startsWith("127.") ? words.noNetwork : whenOn),
    h("img", { class: "code", src: qr, alt: words.qrCode }),
    h("code", {}, url),
    h("p", { class: "soft" }, words.certificate),
    addressChoice(),
    isHost && newCode(),
  ];
}

async function openLinks(title, content) {
  const links = await request("GET", "/api/phones");
  if (!links) return;
  shown = { on: link.state.lan, links, at: 0, asking: false };
  openDialog("phones", title, (body) => {
    if (shown.on !== link.state.lan) loadLinks();
    redraw(body, shown, content);
  });
}

export const openPhones = () =>
  openLinks(words.phones, () => [phoneSwitch(), invitation(words.phonesOff, words.scan, (links) => links)]);

const openTelevision = () =>
  openLinks(words.television, () => [
    h("a", { class: "button primary", href: "/tv", target: "_blank" }, icon("television"), words.openHere),
    phoneSwitch(),
    invitation(words.televisionOff, words.watchLink, ({ watch }) => watch),
  ]);

export const televisionButton = (attributes) =>
  button("television", openTelevision, attributes, icon("television"), words.television);
