// A solution's working, its picture and its hints.

import { counted, make } from "./dom.js";

/** The lines of working, beside the picture if there is one. */
export function worked({ working, picture, tags }) {
  const lines = working.map(({ text, kind, label }) => make(`li.${kind}`, [
    label && make("span.label", `${label}: `),
    make("span", label ? text.slice(label.length + 2) : text),
  ]));
  const about = tags && `${tags.topic.replaceAll("-", " ")}, ${counted(tags.steps, "step")}, grade ${tags.grade} and up`;
  return make("div.columns", [
    make("div", [make("h3", "Working"), make("ol.working", lines), about && make("p.hint", `Topic: ${about}.`)]),
    picture && make("div.pictured", [make("h3", "Picture"), drawn(picture)]),
  ]);
}

/** As an image, in which nothing can run. */
export function drawn(svg) {
  const alt = svg.match(/<title>(.*?)<\/title>/)[1].replaceAll("&#x27;", "'");
  return make("img.picture", [], { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt });
}

/** Hints that open one at a time. `answer` makes what takes the buttons' place when the answer is asked for. */
export function hinted({ hints, status }, answer) {
  const list = make("ol.hints");
  list.setAttribute("aria-live", "polite");
  const next = make("button.primary", "Next hint", { type: "button" });
  const reveal = make("button", "Show the answer", { type: "button" });
  const actions = make("div.actions", [next, reveal]);
  const open = () => {
    list.append(make("li", hints[list.children.length]));
    next.hidden = list.children.length === hints.length;
    if (next.hidden) reveal.focus();
  };
  next.addEventListener("click", open);
  reveal.addEventListener("click", () => {
    const shown = Object.assign(answer(), { tabIndex: -1 });
    actions.replaceWith(shown);
    shown.focus();
  });
  open();
  const doubt = status !== "solved" && make("p.outcome.unsure", "Not sure of this problem, so these hints may mislead.");
  return make("div.part", [doubt, make("div", [make("h3", "Hints"), list]), actions]);
}
