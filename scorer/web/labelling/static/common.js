// The server, the poses' names, and making elements.

export const POSES = {
  side_blank: "Side, no dot",
  side_dot: "Side, dot up",
  razorback: "Razorback",
  trotter: "Trotter",
  snouter: "Snouter",
  jowler: "Leaning jowler",
};

export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => [...document.querySelectorAll(selector)];
export const poseUrl = (pose) => `/static/poses/${pose}.png`;
export const picturePath = (name) => `pictures/${encodeURIComponent(name)}`;
export const pictureUrl = (name, kind) => `/label/api/${picturePath(name)}/${kind}`;
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export const UNREACHABLE = "Pig Scorer does not answer. Is it still running?";

export async function api(method, path, body) {
  const request = { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`/label/api/${path}`, request).catch(() => {
    throw new Error(UNREACHABLE);
  });
  const answer = await response.json().catch(() => ({ error: "something went wrong: see the terminal" }));
  if (!response.ok) throw new Error(sentence(answer.error));
  return answer;
}

export function complain(text) {
  $("#trouble").textContent = text;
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
