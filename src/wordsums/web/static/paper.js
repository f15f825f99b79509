// A worksheet as it is shown and printed. The classes are those of the HTML download, whose stylesheet this shares.

import { make } from "./dom.js";
import { drawn } from "./working.js";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const blank = (name) => make("p.blank", name);

function header(title, corner, isKey) {
  return make("header", [
    make("div.heading", [make("h2", isKey ? `${title}: answer key` : title), corner && make("span.version", corner)]),
    !isKey && make("div.pupil", [blank("Name"), blank("Date")]),
  ]);
}

function exercise({ text, key, options, option, working, warning }, { number, has_options_in_a_row, picture }, isKey) {
  const lettered = options.map((words, n) => make("span", `${LETTERS[n]}. ${words}`));
  const asked = options.length ? make(has_options_in_a_row ? "p.options" : "p.options.stacked", lettered) : blank("Answer");
  const result = make("p.result", [make("strong", option ? `${option}. ${key}` : key), ...working.map((line) => make("span", line))]);
  return make("div.exercise", [
    make("span.number", `${number}.`),
    make("div.body", [make("p", text), isKey ? result : asked, isKey && warning && make("p.warning", warning)]),
    isKey && picture && drawn(picture),
  ]);
}

/** One version in one piece: the pupils' sheet for the screen, or the key. */
export function wholeVersion({ worksheet: { title, versions }, pages }, n, isKey) {
  const { label, exercises } = versions[n];
  return make(isKey ? "section.sheet.key" : "section.sheet", [
    header(title, versions.length > 1 && `Version ${label}`, isKey),
    ...pages[n].flat().map((slot, place) => exercise(exercises[place], slot, isKey)),
  ]);
}

/** One version for pupils, on the pages that the server has laid out. */
export function printedPages({ worksheet: { title, versions }, pages }, n) {
  const waiting = [...versions[n].exercises];
  const spaced = (slot) => {
    const element = exercise(waiting.shift(), slot, false);
    element.style.minHeight = `${slot.height}mm`;
    return element;
  };
  return pages[n].map((slots, page) => make("section.sheet.page", [
    header(title, `${versions.length > 1 ? `Version ${versions[n].label}, page` : "Page"} ${page + 1}`, false),
    ...slots.map(spaced),
    !slots.length && make("p.note", "Space for working"),
  ]));
}
