// The server, the poses' names, and making elements.

import { errorText } from "/static/js/words/errors/index.js";
import { words } from "./words.js";

export const POSES = words.poses;
export const TAB = crypto.randomUUID(); // each tab undoes only its own changes

export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => [...document.querySelectorAll(selector)];
export const poseUrl = (pose) => `/static/poses/${pose}.png`;
export const picturePath = (name) => `pictures/${encodeURIComponent(name)}`;
export const pictureUrl = (name, kind) => `/label/api/${picturePath(name)}/${kind}`;
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** A failure is an Error with the answer's `status`, which is 0 if there was no answer. */
export async function api(method, path, body, signal) {
  const json = { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const request = { method, signal, ...(body instanceof Blob ? { body } : json) };
  const response = await fetch(`/label/api/${path}`, request).catch(() => {
    throw Object.assign(new Error(words.unreachable), { status: 0 });
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw Object.assign(new Error(errorText(answer)), { status: response.status });
  return answer;
}

export function complain(text) {
  $("#trouble p").textContent = text;
  $("#trouble").hidden = !text;
}

/** An event handler whose failure is shown on the page. */
export const attempt = (action) => async (event) => {
  complain("");
  try {
    await action(event);
  } catch (error) {
    complain(error.message);
  }
};

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export const element = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

export const shape = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Enter and Space belong to a control that was reached with Tab. */
export const isForControl = (event) =>
  ["Enter", " "].includes(event.key) && event.target.closest("button, a, input") !== null;
