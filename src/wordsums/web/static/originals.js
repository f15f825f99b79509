// A teacher's own problems, and the equations and keys that they have confirmed.
//
// A confirmation is kept under its problem's text, so it outlasts a change of column and a new reading of the file.

import { callForJson, readNow, upload } from "./api.js";
import { asUpload, fileOf, layoutOf } from "./bank.js";
import { decoded, encoded } from "./dom.js";
import { recall, remember } from "./memory.js";

/** The problems that were last read: `source` and `originals`, and for a bank its `name`, `layout` and `not_read`. */
export const lastRead = () => recall("originals");

export const isTrusted = ({ basis }) => basis === "given" || basis === "solved";

/** What the bank says of a problem. A confirmation holds only beside the claims that it has been tested against. */
const claimOf = ({ key, basis, equation }) => JSON.stringify([key, basis === "given" ? equation : null]);
const lastConfirmed = ({ text }) => recall(`confirmed ${text}`);

export function confirmationOf(original) {
  const confirmed = lastConfirmed(original);
  return confirmed?.claims.includes(claimOf(original)) ? confirmed : null;
}

export function confirm(original, { equation, key, answer }) {
  remember(`confirmed ${original.text}`, { equation, key, answer, claims: [claimOf(original)] });
  remember(`typed ${original.text}`, null);
}

/** The equation and the key to show in a problem's boxes: half typed, confirmed or as read. */
export function typedFor(original) {
  const typed = recall(`typed ${original.text}`);
  const known = confirmationOf(original) ?? original;
  return {
    equation: typed?.equation ?? known.equation ?? lastConfirmed(original)?.equation ?? "",
    key: typed?.claim === claimOf(original) ? typed.key : known.key,
  };
}

export const keepTyped = (original, typed) => remember(`typed ${original.text}`, { ...typed, claim: claimOf(original) });

/** The problems that a worksheet may use, as the API takes them. */
export function usableProblems() {
  return lastRead().originals.flatMap((original) => {
    const known = confirmationOf(original) ?? (isTrusted(original) && original);
    return known ? [{ text: original.text, equation: known.equation, written: known.key, confirmed: true }] : [];
  });
}

/** Test an equation and a key against each other, and against the solver unless the teacher has `confirmed` them. */
export async function vet(text, { equation, key }, confirmed = false) {
  const problem = { text, answer: key.trim() || null, equation: equation.trim() || null, confirmed };
  return (await callForJson("worksheet/originals", { problems: [problem] })).originals[0];
}

/** The bank as it was last read, ready to upload. */
export function lastBank() {
  if (recall("content") === null) throw new Error("Choose your bank’s file, and press “Make the worksheet”.");
  return { file: new File([decoded(recall("content"))], lastRead().name), ...lastRead().layout };
}

/** Read the form's problem or bank, unless it is the very bank that was read last. A failure changes nothing. */
export async function readOriginals(form, onProgress) {
  const { source, text, answer, equation } = Object.fromEntries(new FormData(form));
  if (source === "problem") {
    remember("originals", { source, originals: [await vet(text, { equation, key: answer })], not_read: [] });
    remember("content", null);
  } else {
    await readBank(source, await currentFile(form, source), layoutOf(form), onProgress);
  }
  for (const original of lastRead().originals) await carryOver(original);
}

async function currentFile(form, source) {
  const chosen = fileOf(form);
  if (!chosen && lastRead()?.source !== source) throw new Error("Choose your bank’s file.");
  if (!chosen) return lastBank().file;
  return readNow(chosen).catch((error) => {
    if (lastRead()?.name === chosen.name) remember("content", null); // Our copy is out of date.
    throw error;
  });
}

async function readBank(source, file, layout, onProgress) {
  const content = await encoded(file);
  const [last, next] = [lastRead(), { source, name: file.name, layout }];
  const stamp = (bank) => JSON.stringify([bank?.source, bank?.name, bank?.layout]);
  if (content === recall("content") && stamp(last) === stamp(next)) return;
  const read = await upload("worksheet/bank", asUpload({ file, ...layout }), onProgress);
  remember("content", null); // The problems matter more, if there is room for only one of the two.
  remember("originals", { ...next, ...read });
  remember("content", content);
}

/** Let a confirmation stand beside a new key too, if its equation gives that key. */
async function carryOver(original) {
  const confirmed = lastConfirmed(original);
  if (!confirmed || confirmationOf(original) || original.basis === "given") return;
  if (isTrusted(await vet(original.text, { equation: confirmed.equation, key: original.key }, true))) {
    remember(`confirmed ${original.text}`, { ...confirmed, claims: [...confirmed.claims, claimOf(original)] });
  }
}
