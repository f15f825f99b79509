// Work in progress, kept in this browser and never on the server.

import { byId } from "./dom.js";

const PREFIX = "wordsums 1 "; // The number is the version of what is stored.
const values = new Map();

export function recall(name) {
  if (!values.has(name)) {
    try {
      values.set(name, JSON.parse(localStorage.getItem(PREFIX + name)));
    } catch {
      values.set(name, null);
    }
  }
  return values.get(name);
}

/** Keep a value. If the browser has no room for it, it lasts until a reload, and the page says so. */
export function remember(name, value) {
  values.set(name, value);
  try {
    localStorage.removeItem(PREFIX + name);
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    byId("unkept").hidden = false;
  }
}

export function forgetAll() {
  for (const name of Object.keys(localStorage)) {
    if (name.startsWith(PREFIX)) localStorage.removeItem(name);
  }
}

/** Fill a form's controls, and keep what they then hold. */
export function fill(form, filled) {
  for (const [name, value] of Object.entries(filled)) {
    const control = form.elements.namedItem(name);
    if (control && control.type !== "file") control[control.type === "checkbox" ? "checked" : "value"] = value ?? "";
  }
  remember(form.id, { ...recall(form.id), ...filled });
}

/** Bring back what was last typed into a form, and keep each change to it. */
export function keepForm(form) {
  fill(form, recall(form.id) ?? {});
  form.addEventListener("input", ({ target: { name, type, value, checked } }) => {
    if (type !== "file") remember(form.id, { ...recall(form.id), [name]: type === "checkbox" ? checked : value });
  });
}
