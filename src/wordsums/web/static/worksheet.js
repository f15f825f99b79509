// Making, changing and printing a worksheet.

import { callForJson, download, upload } from "./api.js";
import { asUpload, fileOf, layoutOf, offerSources } from "./bank.js";
import { showToConfirm } from "./confirm.js";
import { byId, counted, make, onSubmit, working } from "./dom.js";

const form = byId("worksheet-form");
const preview = byId("preview");
let topics = [];
let plan = null; // The request that made `worksheet`. Sending it again gives the same one.
let worksheet = null;
let bank = null; // The last bank read, with the equations confirmed since.
let isKeyPrinted = false;

async function listTopics() {
  topics = await callForJson("topics");
  const named = (topic) => topic[0].toUpperCase() + topic.slice(1).replace("equal-", "equal ");
  form.elements.topic.append(...topics.map(({ topic }) => make("option", named(topic), { value: topic })));
  listGrades();
}

function listGrades() {
  const { topic, grade } = form.elements;
  const chosen = Number(grade.value || 3);
  const grades = topics.filter((each) => ["", each.topic].includes(topic.value)).flatMap((each) => each.grades);
  const options = [...new Set(grades)].sort().map((n) => make("option", `Grade ${n}`, { value: n, selected: n === chosen }));
  grade.replaceChildren(...options);
}

/** The teacher's own problems, each with its equation or the reason why it has none. */
async function originalsOf({ source, text, answer, equation }, say) {
  if (source === "problem") {
    const problem = { text, answer: answer.trim() || null, equation: equation.trim() || null };
    return { originals: (await callForJson("worksheet/originals", { problems: [problem] })).originals };
  }
  if (!bank) {
    const file = asUpload({ file: fileOf(form), ...layoutOf(form) });
    const report = ({ done, total }) => say(`Looking at question ${done} of ${total}…`);
    bank = { file, originals: (await upload("worksheet/bank", file, report)).originals };
  }
  return bank;
}

async function build(request) {
  const made = await callForJson("worksheet", request);
  [plan, worksheet] = [request, made];
  const chosen = byId("version").selectedIndex;
  byId("version").replaceChildren(...made.versions.map(({ label }, n) => make("option", label, { selected: n === chosen })));
  preview.hidden = false;
  showSheet();
}

async function buildFrom(settings, own) {
  const trusted = own.originals.filter(({ basis }) => basis && basis !== "unconfirmed");
  const rebuild = () => working(form, "Making the worksheet…", () => buildFrom(settings, own));
  showToConfirm(own, [], rebuild);
  if (!trusted.length) return "No problem has a trusted equation yet. Confirm one below.";
  await build({ ...settings, problems: trusted.map(({ text, equation }) => ({ text, equation })) });
  showToConfirm(own, worksheet.left_out, rebuild);
  const count = worksheet.versions[0].exercises.length;
  return count < settings.count ? `The numbers could be changed in enough ways for only ${counted(count, "problem")}.` : "";
}

onSubmit(form, "Making the worksheet…", async (say) => {
  const values = Object.fromEntries(new FormData(form));
  const settings = { title: values.title, count: +values.count, versions: +values.versions, seed: +values.seed, swaps: [] };
  preview.hidden = true;
  byId("to-confirm").replaceChildren();
  if (values.source !== "topic") return buildFrom(settings, await originalsOf(values, say));
  await build({ ...settings, topic: values.topic || null, grade: +values.grade || null });
  preview.focus();
});

function sheet(version, isKey, extra = () => null) {
  const blank = (name) => make("p.blank", name);
  const exercise = ({ text, key, working: lines }, place) => make("div.exercise", [
    make("span.number", `${worksheet.versions.length > 1 ? version.label : ""}${place + 1}.`),
    make("div.body", [
      make("p", text),
      isKey ? make("p.result", [make("strong", key), ...lines.map((line) => make("span", line))]) : blank("Answer"),
    ]),
    extra(place),
  ]);
  return make(isKey ? "section.sheet.key" : "section.sheet", [
    make("header", [
      make("div.heading", [
        make("h2", isKey ? `${worksheet.title}: answer key` : worksheet.title),
        worksheet.versions.length > 1 && make("span.version", `Version ${version.label}`),
      ]),
      !isKey && make("div.pupil", [blank("Name"), blank("Date")]),
    ]),
    ...version.exercises.map(exercise),
  ]);
}

function showSheet() {
  const swapper = (place) => make("button", "Swap", { ariaLabel: `Swap problem ${place + 1}`, onclick: () => swap(place) });
  const version = worksheet.versions[byId("version").selectedIndex];
  byId("sheet").replaceChildren(sheet(version, byId("show-key").checked, swapper));
}

function swap(place) {
  working(preview, "", async () => {
    await build({ ...plan, swaps: [...plan.swaps, place + 1] });
    byId("sheet").querySelectorAll("button")[place].focus();
  });
}

function printSheets(isKey) {
  isKeyPrinted = isKey;
  print();
}

// The browser's own Print command gives the pupils' sheets too, whatever the preview shows.
addEventListener("beforeprint", () => {
  const isShown = !preview.hidden && !byId("worksheet-view").hidden;
  byId("paper").replaceChildren(...(isShown ? worksheet.versions.map((version) => sheet(version, isKeyPrinted)) : []));
});
addEventListener("afterprint", () => { isKeyPrinted = false; });

byId("print").addEventListener("click", () => printSheets(false));
byId("print-key").addEventListener("click", () => printSheets(true));
byId("version").addEventListener("change", showSheet);
byId("show-key").addEventListener("change", showSheet);
byId("download").addEventListener("click", () => working(preview, "Writing the file…", async () => {
  const [format, key] = byId("format").value.split(" ");
  await download("worksheet", { ...plan, format, key: Boolean(key) });
}));
form.elements.topic.addEventListener("change", listGrades);
form.addEventListener("change", () => { bank = null; });
offerSources(form);
working(form, "", listTopics);
