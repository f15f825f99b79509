// Marking one answer, and a class's sheet.

import { callForJson, upload } from "./api.js";
import { byId, counted, entries, make, onSubmit, saveEncoded } from "./dom.js";

const NAMES = { right: "Right", wrong: "Wrong", cannot_tell: "Left to you" };
const inWords = (mistake) => mistake.replaceAll("_", " ");
const filledIn = (form) => [...new FormData(form)].filter(([, value]) => (value instanceof File ? value.name : value.trim()));

onSubmit(byId("mark-form"), "Marking…", async () => {
  const place = byId("marked");
  place.hidden = true;
  place.replaceChildren(...markLines(await callForJson("mark", Object.fromEntries(filledIn(byId("mark-form"))))));
  place.hidden = false;
  place.focus();
});

onSubmit(byId("class-form"), "Reading the file…", async (say) => {
  const place = byId("class-marks");
  const files = new FormData();
  for (const [name, file] of filledIn(byId("class-form"))) files.set(name, file);
  place.replaceChildren();
  const results = await upload("mark-class", files, ({ done, total }) => say(`Marked ${done} of ${total}…`));
  place.append(report(results, files.get("file").name));
  place.focus();
  return `Marked ${counted(results.right + results.wrong + results.cannot_tell, "answer")}.`;
});

function markLines({ mark, mistake, feedback, wrong_line, note }) {
  return [
    make("p.actions", [make(`span.badge.${mark}`, NAMES[mark]), mistake && make("span.hint", inWords(mistake))]),
    wrong_line && make("p.sum", `The first wrong line is: ${wrong_line}`),
    mark !== "cannot_tell" && make("p", feedback),
    note && make("p.hint", note),
  ].filter(Boolean);
}

function report(results, name) {
  const { questions, pupils, notes, file } = results;
  const tally = Object.entries(NAMES).map(([mark, words]) =>
    make(`p.badge.${mark}`, [make("strong", results[mark]), make("span", words)]));
  return make("div.card", [
    make("h2", name),
    make("div.tally", tally),
    make("div.actions", [make("button", "Download the sheet with marks", { onclick: () => saveEncoded(file) })]),
    ...(pupils.length ? [make("h3", "By question"), entries(questions.map((own, at) => [own, at]), question)] : []),
    ...(pupils.length ? [make("h3", "By pupil"), entries(pupils, pupil)] : []),
    ...notes.map((note) => make("p.hint", note)),
  ]);
}

function question([{ heading, share_right, commonest_mistake, note }, place]) {
  const share = share_right === null ? "Not marked." : `${Math.round(100 * share_right)}% right.`;
  const mistake = commonest_mistake ? ` Commonest mistake: ${inWords(commonest_mistake)}.` : "";
  return make("li", [make("p", `Q${place + 1}  ${heading}`), make("p", [make("strong", share + mistake)]), note && make("p.hint", note)]);
}

function pupil({ name, right, cannot_tell, responses, marks }) {
  const left = cannot_tell ? `, and ${cannot_tell} left to you` : "";
  const each = marks.map((marked, at) => make("li", [make("p.sum", `Q${at + 1}: ${responses[at] || "(blank)"}`), ...markLines(marked)]));
  return make("li", [make("details", [make("summary", `${name}: ${right} out of ${marks.length}${left}`), make("ul.entries", each)])]);
}
