// Confirming and correcting the equations and keys of a teacher's own problems.

import { download } from "./api.js";
import { asUpload, skippedParts } from "./bank.js";
import { asWritten, byId, counted, entries, make, working } from "./dom.js";
import { recall, remember } from "./memory.js";
import { confirm, confirmationOf, isTrusted, keepTyped, lastBank, lastRead, typedFor, vet } from "./originals.js";

const status = () => make("p.status", "", { role: "status" });

/** List the problems that were last read. A confirmation changes only its own entry, and then calls `onConfirmed`. */
export function showToConfirm(onConfirmed) {
  const { name, originals, not_read } = lastRead();
  const waiting = originals.filter((original) => !isTrusted(original));
  waiting.sort((a, b) => Boolean(b.equation) - Boolean(a.equation));
  const heading = make("h2");
  const saving = saver(originals);
  const count = () => {
    const left = waiting.filter((original) => !confirmationOf(original)).length;
    heading.textContent = left ? `${counted(left, "problem")} left out` : "Every problem has an equation";
    saving.hidden = !name || !originals.some(confirmationOf);
  };
  const render = (original) => entry(original, () => { count(); onConfirmed(); });
  count();
  byId("to-confirm").replaceChildren(make("div.card", [
    heading,
    name && make("p.hint", `${name}: ${counted(originals.length, "problem")}.`),
    skippedParts("Not read", not_read),
    waiting.length > 0 && make("p.hint", "A key must rest on a known equation. Confirm or type one, or correct the key, to use its problem."),
    fold("Problems to confirm", waiting, render, waiting.length === originals.length),
    fold("Problems that already have an equation", originals.filter(isTrusted), render, false),
    saving,
  ]));
}

function fold(title, originals, render, mustOpen) {
  const details = make("details", [make("summary", title), entries(originals, render)], { open: mustOpen || Boolean(recall(title)) });
  details.addEventListener("toggle", () => remember(title, details.open));
  return originals.length > 0 && details;
}

function entry(original, onConfirmed) {
  const equation = make("input", [], { value: typedFor(original).equation, placeholder: "Such as 4 x 12 - 9" });
  const key = make("input", [], { value: typedFor(original).key });
  const typed = () => ({ equation: equation.value, key: key.value });
  const insist = make("button", "Use my equation anyway", { type: "button", hidden: true });
  const standing = make("p", [], { ariaLive: "polite" });
  const boxes = [labelled("label.double", "Equation", equation), labelled("label.narrow", "Key", key)];
  const form = make("form.part", [make("div.fields", [...boxes, make("button", "Confirm"), insist]), status()]);
  const showStanding = () => standing.replaceChildren(...standingOf(original, typed()));

  async function submit(isInsisting) {
    const sent = typed();
    const vetted = await vet(original.text, sent, isInsisting);
    if (!isTrusted(vetted)) {
      if (!sent.equation.trim() && !equation.value && vetted.equation) {
        equation.value = vetted.equation;
        return `We suggest this equation, which gives ${vetted.answer}. Confirm it if it is right.`;
      }
      const alone = sent.equation.trim() ? await vet(original.text, sent, true) : vetted;
      insist.hidden = !isTrusted(alone);
      throw new Error((isTrusted(alone) ? vetted : alone).reason.replace("The bank's equation", "Your equation"));
    }
    confirm(original, vetted);
    if (equation.value === sent.equation && key.value === sent.key) [equation.value, key.value] = [vetted.equation, vetted.key];
    else keepTyped(original, typed());
    insist.hidden = true;
    showStanding();
    onConfirmed();
  }

  form.addEventListener("input", () => {
    keepTyped(original, typed());
    insist.hidden = true;
    showStanding();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    working(form, "", () => submit(false));
  });
  insist.addEventListener("click", () => working(form, "", () => submit(true)));
  showStanding();
  return make("li", [original.place && make("p.hint", original.place), make("p", original.text), standing, form]);
}

const labelled = (kind, words, input) => make(kind, [make("span", words), input]);

/** Where a problem stands: the equation that is in use and its answer, or the reason why there is none. */
function standingOf(original, typed) {
  const confirmed = confirmationOf(original);
  const known = confirmed ?? original;
  const sum = known.equation && `${asWritten(known.equation)} gives ${known.answer}.`;
  if (!confirmed && !isTrusted(original)) return [make("span.hint", [original.reason, sum].filter(Boolean).join(" "))];
  const isEdited = typed.equation !== known.equation || typed.key !== known.key;
  return [make("span.badge.agrees", confirmed ? "Confirmed" : "In use"), ` ${sum}`, isEdited ? " Your change counts once you confirm it." : ""];
}

function saver(originals) {
  const button = make("button", "Download my bank with the confirmed equations");
  const area = make("div.part", [make("div.actions", [button]), status()]);
  button.addEventListener("click", () => working(area, "Writing the file…", async () => {
    const confirmed = originals.map(confirmationOf);
    const equations = JSON.stringify(confirmed.map((one) => one?.equation ?? null));
    const keys = JSON.stringify(confirmed.map((one, n) => (one && one.key !== originals[n].key ? one.key || one.answer : null)));
    await download("worksheet/confirm", asUpload({ ...lastBank(), equations, keys }));
  }));
  return area;
}
