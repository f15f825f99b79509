// The controls that name a bank, which checking and worksheets share.

import { withBoxes } from "./api.js";
import { byId, make } from "./dom.js";

/** Give a form its boxes for columns, and show only the fields of the source that is chosen. */
export function offerSources(form) {
  form.querySelector("details[data-source]").append(byId("layout").content.cloneNode(true));
  form.querySelector(".choice").addEventListener("change", () => showSource(form));
  showSource(form);
}

export function showSource(form) {
  for (const fields of form.querySelectorAll("[data-source]")) {
    fields.hidden = fields.disabled = !fields.dataset.source.split(" ").includes(form.elements.source.value);
  }
}

/** The file that is chosen, if any, or the pasted text as a file. */
export function fileOf({ elements: { source, pasted, file } }) {
  return source.value === "pasted" ? new File([pasted.value], "Pasted questions") : file.files[0];
}

/** The boxes for columns that are filled in. */
export function layoutOf(form) {
  const boxes = [...form.querySelectorAll("details[data-source] input")];
  return Object.fromEntries(boxes.map(({ name, value }) => [name, value.trim()]).filter(([, value]) => value));
}

export function asUpload(fields) {
  const upload = new FormData();
  for (const [name, value] of Object.entries(fields)) upload.set(name, value);
  return upload;
}

/** Unfold the boxes that a message speaks of, so that they can be found. */
export function revealBoxes(form, message) {
  if (message.includes(" box “")) form.querySelector("details[data-source]").open = true;
}

/** The parts of a bank that were left out, with the reasons. They stand out if they may hold questions. */
export function skippedParts(heading, parts) {
  const lines = parts.map(({ place, reason }) => make("p", withBoxes(`${place[0]?.toUpperCase() ?? ""}${place.slice(1)}: ${reason}`)));
  const kind = parts.some((part) => part.may_hold_questions) ? "div.notice" : "div.hint";
  return parts.length > 0 && make(kind, [make("h3", heading), ...lines]);
}
