// Checking a bank's keys.

import { bankOf, upload } from "./api.js";
import { asWritten, byId, counted, entries, make, onSubmit, saveEncoded } from "./dom.js";

const NAMES = { disagrees: "Disagrees", cannot_tell: "Cannot tell", agrees: "Agrees" };
const form = byId("check-form");

onSubmit(form, "Reading the file…", async (say) => {
  const bar = byId("check-progress");
  const place = byId("verdicts");
  place.replaceChildren();
  bar.removeAttribute("value");
  bar.hidden = false;
  try {
    const checked = await upload("check", bankOf(form), ({ done, total }) => {
      Object.assign(bar, { max: total, value: done });
      say(`Checked ${done} of ${total}…`);
    });
    place.append(report(checked));
    place.focus();
    return `Checked ${counted(checked.items.length, "question")}.`;
  } finally {
    bar.hidden = true;
  }
});

function report({ counts, items, notes, file }) {
  const urgency = (item) => ({ disagrees: 3, cannot_tell: item.is_suspect ? 2 : 1, agrees: 0 })[item.verdict];
  const doubt = (item) => (urgency(item) > 1 ? item.confidence ?? 1 : 0);
  const ordered = [...items].sort((a, b) => urgency(b) - urgency(a) || doubt(b) - doubt(a));
  const tally = Object.entries(NAMES).map(([verdict, name]) =>
    make(`p.badge.${verdict}`, [make("strong", counts[verdict] ?? 0), make("span", name)]));
  const download = () => saveEncoded(file);
  return make("div.card", [
    make("div.tally", tally),
    make("div.actions", [
      make("button", "Download the bank with verdicts", { onclick: download }),
      make("p.hint", "The likeliest errors come first."),
    ]),
    ...notes.map((note) => make("p.hint", note)),
    entries(ordered, entry),
  ]);
}

function entry(item) {
  const working = `${item.verdict === "disagrees" ? "Our working" : "Our best guess"}: ${item.our_steps.join(";  ")}`;
  return make("li", [
    make("p.actions", [make(`span.badge.${item.verdict}`, NAMES[item.verdict]), make("span.hint", item.place)]),
    make("p", item.text),
    item.verdict === "agrees" ? make("p.hint", `Key: ${item.key}. ${item.reason}`) : make("p", [make("strong", item.reason)]),
    item.verdict !== "agrees" && item.our_equation && make("p.hint.sum", asWritten(`${working}  (${item.our_equation})`)),
  ]);
}
