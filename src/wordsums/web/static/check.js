// Checking a bank's keys.

import { upload, withBoxes } from "./api.js";
import { asUpload, fileOf, layoutOf, offerSources, revealBoxes, skippedParts } from "./bank.js";
import { asWritten, byId, counted, entries, make, onSubmit, saveEncoded } from "./dom.js";

const NAMES = { disagrees: "Disagrees", cannot_tell: "Cannot tell", agrees: "Agrees" };
const form = byId("check-form");
offerSources(form);

onSubmit(form, "Reading the file…", async (say) => {
  const bar = byId("check-progress");
  const place = byId("verdicts");
  const file = fileOf(form);
  bar.removeAttribute("value");
  bar.hidden = false;
  try {
    const checked = await upload("check", asUpload({ file, ...layoutOf(form) }), ({ done, total }) => {
      Object.assign(bar, { max: total, value: done });
      say(`Checked ${done} of ${total}…`);
    });
    place.replaceChildren(report(checked, file.name));
    revealBoxes(form, place.textContent);
    place.focus();
    const gap = checked.not_checked.some((part) => part.may_hold_questions) ? ", but not the whole bank" : "";
    return `Checked ${counted(checked.items.length, "question")}${gap}.`;
  } catch (error) {
    revealBoxes(form, error.message);
    throw error;
  } finally {
    bar.hidden = true;
  }
});

function report({ counts, items, not_checked, notes, file }, name) {
  const urgency = (item) => ({ disagrees: 3, cannot_tell: item.is_suspect ? 2 : 1, agrees: item.warning ? 1 : 0 })[item.verdict];
  const doubt = (item) => (urgency(item) > 1 ? item.confidence ?? 1 : 0);
  const ordered = [...items].sort((a, b) => urgency(b) - urgency(a) || doubt(b) - doubt(a));
  const tally = Object.entries(NAMES).map(([verdict, name]) =>
    make(`p.badge.${verdict}`, [make("strong", counts[verdict] ?? 0), make("span", name)]));
  const download = () => saveEncoded(file);
  return make("div.card", [
    make("h2", `${name}, checked at ${new Date().toLocaleTimeString([], { timeStyle: "short" })}`),
    make("div.tally", tally),
    skippedParts("Not checked", not_checked),
    make("div.actions", [
      make("button", "Download the bank with verdicts", { onclick: download }),
      make("p.hint", "The likeliest errors come first."),
    ]),
    ...notes.map((note) => make("p.hint", withBoxes(note))),
    entries(ordered, entry),
  ]);
}

function entry(item) {
  const working = `${item.verdict === "disagrees" ? "Our working" : "Our best guess"}: ${item.our_working.join("; ")}`;
  return make("li", [
    make("p.actions", [make(`span.badge.${item.verdict}`, NAMES[item.verdict]), make("span.hint", item.place)]),
    make("p", item.text),
    item.verdict === "agrees" ? make("p.hint", `Key: ${item.key}. ${item.reason}`) : make("p", [make("strong", withBoxes(item.reason))]),
    item.warning && !item.reason.includes(item.warning) && make("p.notice", item.warning),
    item.verdict !== "agrees" && item.our_equation && make("p.hint.sum", `${working} (${asWritten(item.our_equation)})`),
  ]);
}
