// Solving one problem.

import { callForJson } from "./api.js";
import { asWritten, byId, make, onSubmit, working } from "./dom.js";
import { hinted, worked } from "./working.js";

const VOTERS = 5;
const WORDINGS = { original: "As you wrote it", order: "Reordered", names: "Other names", distractor: "An extra fact" };
const form = byId("solve-form");

onSubmit(form, "Solving…", () => solve(answered));
byId("give-hints").addEventListener("click", () => form.reportValidity() && working(form, "Solving…", () => solve(guided)));

/** Solve the problem, and `show` each of its parts. */
async function solve(show) {
  const text = byId("problem").value;
  const place = byId("solution");
  place.replaceChildren();
  const equation = byId("own-equation").value.trim() || null;
  const solution = await callForJson("solve", { text, equation, variants: byId("vote").checked ? VOTERS : null, picture: true });
  const story = show === guided ? make("p.story", text) : marked(text, solution);
  const headed = (part) => make("div.part", [
    make("h2", [part.part_label && `(${part.part_label})`, part.question].filter(Boolean).join(" ")),
    show(part),
  ]);
  place.append(make("div.card", [story, ...(solution.parts.length ? solution.parts.map(headed) : [show(solution)])]));
  place.focus();
}

const guided = (solution) => (solution.hints.length ? hinted(solution, () => answered(solution)) : answered(solution));

byId("problem").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});

/** 2.35 rather than 47/20, but 1/3 rather than 0.333... */
const value = ({ answer, value: plain }) => (answer !== null && String(answer).length <= 8 ? answer : plain);

function marked(text, { quantities, status }) {
  // Spans count Unicode code points, and JavaScript's strings do not.
  const characters = [...text];
  const between = (start, end) => characters.slice(start, end).join("");
  const pieces = [];
  let done = 0;
  for (const { start, end, used } of quantities) {
    pieces.push(make("span", between(done, start)));
    pieces.push(make(used ? "mark" : "mark.unused", between(Math.max(done, start), end)));
    done = Math.max(done, end);
  }
  const hasUnused = status !== "declined" && quantities.some((quantity) => !quantity.used);
  return make("div", [
    make("p.story", [...pieces, make("span", between(done))]),
    hasUnused && make("p.hint", "A number in a dashed box was not used."),
  ]);
}

function answered(solution) {
  const column = (title, content) => make("div", [make("h3", title), content]);
  const others = solution.alternatives.map((other) => make("li.sum", `${asWritten(other.equation)} gives ${value(other)}`));
  return make("div.part", [
    outcome(solution),
    solution.working.length > 0 && worked(solution),
    solution.equation && make("div.columns", [
      column("Equation", make("p.sum", asWritten(solution.equation))),
      others.length > 0 && column(solution.status === "solved" ? "Less likely" : "Or it may be", make("ul", others)),
    ]),
    solution.votes.length > 0 && ballot(solution.votes),
  ]);
}

function outcome({ status, written, option, reason, confidence }) {
  if (written === null) return make("div.outcome", [make("h3", "No answer"), make("p", reason)]);
  const answer = option ? `${written} (option ${option})` : written;
  const chance = `${Math.min(99, Math.floor(confidence * 100))} in 100`;
  if (status === "solved") {
    const words = confidence === null ? "From your equation." : `Confident. Its chance of being right is about ${chance}.`;
    return make("div.outcome.solved", [make("h3", "Answer"), make("p.answer", answer), make("p", words)]);
  }
  return make("div.outcome.unsure", [
    make("h3", "Not sure: check this yourself"),
    make("p.answer", `Best guess: ${answer}?`),
    // Beside any other doubt, such as rounding, a high figure would mislead.
    make("p", reason.startsWith("The confidence") ? `${reason} Its chance of being right is about ${chance}.` : reason),
  ]);
}

function ballot(votes) {
  const entry = (vote) => make("li", [
    make("p.actions", [
      vote.is_for_winner ? make("span.badge.agrees", "For") : make("span.badge", vote.equation ? "Against" : "Abstains"),
      vote.equation && make("span.sum", `${asWritten(vote.equation)} gives ${value(vote)}`),
    ]),
    make("p.hint", `${WORDINGS[vote.kind] ?? "Reworded"}: ${vote.text}`),
  ]);
  const winners = votes.filter((vote) => vote.is_for_winner).length;
  return make("details", [
    make("summary", `The ballot: ${winners} of ${votes.length} wordings gave this answer`),
    make("ul.entries", votes.map(entry)),
  ]);
}
