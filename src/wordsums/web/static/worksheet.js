// The worksheet's form: making a sheet, and getting one back.

import { callForJson } from "./api.js";
import { offerSources, revealBoxes, showSource } from "./bank.js";
import { showToConfirm } from "./confirm.js";
import { byId, counted, make } from "./dom.js";
import { fill, forgetAll, keepForm, recall } from "./memory.js";
import { lastRead, readOriginals, usableProblems } from "./originals.js";
import { currentSheet, inTurn, present, preview, replaceSheet, showPreview } from "./preview.js";
import { fromFile, fromLink, isLink } from "./sharing.js";

const form = byId("worksheet-form");
const MAKING = "Making the worksheet…";
let topics = [];

async function listTopics() {
  topics = await callForJson("topics");
  const named = (topic) => topic[0].toUpperCase() + topic.slice(1).replace(/(?<!art)-/, " ");
  form.elements.topic.append(...topics.map(({ topic }) => make("option", named(topic), { value: topic })));
  form.elements.topic.value = recall(form.id).topic ?? "";
  showHints();
}

/** Say what the form's choices imply. A topic never changes the grade: a mismatch is only pointed out. */
function showHints() {
  const { topic, grade, source, file } = form.elements;
  const grades = topics.find((each) => each.topic === topic.value)?.grades;
  byId("grade-hint").hidden = !grades || grades.includes(Number(grade.value));
  byId("grade-hint").textContent = `This topic is not taught in grade ${grade.value}. Its grades are: ${grades?.join(", ")}.`;
  byId("kept-bank").hidden = file.files.length > 0 || lastRead()?.source !== "bank" || recall("content") === null;
  byId("kept-bank").textContent = `This browser’s copy of ${lastRead()?.name} is in use. If you have changed the file, choose it again.`;
  byId("opened-source").hidden = source.value !== "opened" && !(currentSheet() && !currentSheet().request);
  byId("to-confirm").hidden = lastRead()?.source !== source.value;
}

function settings() {
  const { title, count, versions, seed, region, multiple_choice, working_space } = Object.fromEntries(new FormData(form));
  return { title, count: +count, versions: +versions, seed: +seed, region, multiple_choice: Boolean(multiple_choice), working_space };
}

const textsOf = (problems) => new Set(problems.map(({ text }) => text));

/** A request with the swaps of the sheet on show, if it draws on the same problems. */
function withSwaps(request) {
  const last = currentSheet()?.request;
  const isSameDraw = last && ["seed", "topic", "grade", "level"].every((name) => last[name] === request[name]);
  const swaps = isSameDraw ? last.swaps.filter((number) => number <= request.count) : [];
  if (!swaps.length || !request.problems) return { ...request, swaps };
  // More problems to draw on would change the whole sheet, so those that were confirmed since are only offered.
  const used = textsOf(last.problems ?? []);
  const problems = request.problems.filter(({ text }) => used.has(text));
  if (!problems.length) return { ...request, swaps: [] };
  return { ...request, swaps, problems: textsOf(problems).size === used.size ? problems : request.problems };
}

async function build(request) {
  const last = currentSheet();
  const { title, working_space } = request;
  const isSame = last?.request && Object.keys(request).every((name) =>
    name === "title" || name === "working_space" || JSON.stringify(request[name]) === JSON.stringify(last.request[name]));
  const made = isSame ? { ...last.worksheet, title, working_space } : await callForJson("worksheet", request);
  if (!made.versions[0].exercises.length) throw new Error(`No problem can be used. ${made.left_out[0]?.reason ?? ""}`);
  await present(made, request);
}

async function buildFromOwn(chosen) {
  const problems = usableProblems();
  if (!problems.length) throw new Error("No problem has a trusted equation yet. Confirm one below.");
  await build(withSwaps({ ...chosen, problems })).finally(offerNewProblems);
}

function offerNewProblems() {
  const used = textsOf(currentSheet()?.request?.problems ?? []);
  const usable = [...textsOf(lastRead() ? usableProblems() : [])];
  const count = usable.filter((text) => !used.has(text)).length;
  byId("held-back").hidden = count === 0 || count === usable.length;
  byId("held-back").querySelector("p").textContent = `To keep your swaps, this sheet does not draw on ${counted(count, "problem")} added since.`;
}

function showOriginals() {
  const last = () => currentSheet()?.request;
  showToConfirm(() => inTurn(form, MAKING, () => buildFromOwn(last()?.problems ? last() : settings())));
  showHints();
}

async function makeSheet(say) {
  const { source, topic, grade, level } = Object.fromEntries(new FormData(form));
  if (source === "topic") {
    await build(withSwaps({ ...settings(), topic: topic || null, grade: +grade, level }));
    return preview.focus();
  }
  const chosen = settings();
  if (source === "opened") {
    if (!currentSheet()) throw new Error("Open a saved worksheet first.");
    const { worksheet, request } = currentSheet();
    return present({ ...worksheet, title: chosen.title, working_space: chosen.working_space }, request);
  }
  try {
    await readOriginals(form, ({ done, total }) => say(`Looking at question ${done} of ${total}…`));
  } catch (error) {
    revealBoxes(form, error.message);
    showHints();
    throw error;
  }
  showOriginals();
  say(MAKING);
  return buildFromOwn(chosen);
}

/** Set the form to the choices that made the sheet on show, so that making it again changes only what is then changed. */
function matchForm() {
  const { request, worksheet: { title, working_space } } = currentSheet();
  const { swaps, problems, ...choices } = request ?? { title, working_space };
  fill(form, { ...choices, source: problems ? lastRead()?.source ?? "bank" : request ? "topic" : "opened" });
  showSource(form);
  showHints();
}

function open(reading) {
  inTurn(form, "Opening the worksheet…", async () => {
    const { worksheet, request } = await reading();
    await present(worksheet, request);
    matchForm();
    preview.focus();
  });
}

function openLink() {
  const { hash } = location;
  if (!isLink(hash)) return;
  history.replaceState(null, "", "#worksheet"); // Or else a reload would undo the changes that follow.
  open(() => fromLink(hash));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  inTurn(form, MAKING, makeSheet);
});
form.addEventListener("change", showHints);
preview.addEventListener("shown", offerNewProblems);
preview.addEventListener("shown", showHints);
addEventListener("hashchange", openLink);
byId("open-sheet").addEventListener("click", () => byId("saved-file").click());
byId("saved-file").addEventListener("change", ({ target }) => {
  const [file] = target.files;
  if (file) open(() => fromFile(file).finally(() => { target.value = ""; }));
});
byId("undo").addEventListener("click", () => inTurn(preview, "", () => {
  replaceSheet(recall("earlier"));
  matchForm();
}));
byId("held-back").querySelector("button").addEventListener("click", () => inTurn(preview, MAKING, () =>
  build({ ...currentSheet().request, problems: usableProblems(), swaps: [] })));
byId("forget").addEventListener("click", () => {
  if (!confirm("Clear the worksheet, the bank and every confirmed equation from this browser?")) return;
  forgetAll();
  form.reset();
  location.reload();
});

offerSources(form);
keepForm(form);
showSource(form);
showHints();
if (lastRead()) showOriginals();
showPreview();
inTurn(form, "", listTopics);
openLink();
