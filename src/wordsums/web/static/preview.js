// The worksheet that is on show: swapping its problems, printing it and passing it on.

import { callForJson, download } from "./api.js";
import { byId, make, working } from "./dom.js";
import { recall, remember } from "./memory.js";
import { lastRead, usableProblems } from "./originals.js";
import { printedPages, wholeVersion } from "./paper.js";
import { linkTo, saveFile } from "./sharing.js";
import { drawn } from "./working.js";

export const preview = byId("preview");
let turns = Promise.resolve();
let isKeyPrinted = false;

/** The `worksheet` and its `pages`, with the `request` that made it if that is known. Null before the first. */
export const currentSheet = () => recall("sheet");

/** Work on the sheet once earlier work has ended, so that two quick changes both count. */
export function inTurn(area, message, task) {
  turns = turns.then(() => working(area, message, task));
}

/** Put a worksheet on show. The one that it replaces can be brought back. */
export async function present(worksheet, request) {
  const sheet = { ...(await callForJson("worksheet/pages", { worksheet })), request };
  if (JSON.stringify(sheet) !== JSON.stringify(currentSheet())) replaceSheet(sheet);
}

export function replaceSheet(sheet) {
  const earlier = currentSheet();
  remember("earlier", null); // The new sheet matters more, if there is room for only one of the two.
  remember("sheet", sheet);
  remember("earlier", earlier);
  showPreview();
}

export function showPreview() {
  preview.hidden = !currentSheet();
  if (preview.hidden) return;
  const { versions, notes, left_out } = currentSheet().worksheet;
  const chosen = byId("version").selectedIndex;
  byId("version").replaceChildren(...versions.map(({ label }, n) => make("option", label, { selected: n === chosen })));
  const remarks = [...notes, ...left_out.map(({ text, reason }) => `Left out: “${text}” ${reason}`)];
  byId("sheet-notes").replaceChildren(...remarks.map((remark) => make("p", remark)));
  byId("sheet-notes").hidden = !remarks.length;
  byId("undo").hidden = !recall("earlier");
  byId("link").parentNode.hidden = true;
  preview.querySelector(".status").textContent = "";
  showVersion();
  preview.dispatchEvent(new Event("shown"));
}

function showVersion() {
  const sheet = wholeVersion(currentSheet(), byId("version").selectedIndex, byId("show-key").checked);
  sheet.querySelectorAll(".exercise").forEach((exercise, place) => {
    exercise.append(make("button", "Swap", { ariaLabel: `Swap problem ${place + 1}`, onclick: () => swap(place) }));
  });
  byId("sheet").replaceChildren(sheet);
}

function swap(place) {
  inTurn(preview, "", async () => {
    const remark = await (currentSheet().request ? swapByRequest(place) : swapInSaved(place));
    byId("sheet").querySelectorAll("button")[place].focus();
    return remark;
  });
}

async function swapByRequest(place) {
  const request = { ...currentSheet().request, swaps: [...currentSheet().request.swaps, place + 1] };
  const made = await callForJson("worksheet", request);
  // A sheet from another release would be made differently now, so its other problems are carried over.
  const versions = currentSheet().worksheet.versions.map(({ label, exercises }, n) =>
    ({ label, exercises: exercises.with(place, made.versions[n].exercises[place]) }));
  await present({ ...made, versions }, request);
}

/** A sheet that came from a link or a file draws on this browser's bank, if it was made from that one. */
async function swapInSaved(place) {
  const { worksheet } = currentSheet();
  const made = await callForJson("worksheet/swap", { worksheet, number: place + 1, problems: lastRead() ? usableProblems() : [] });
  await present(made, null);
  const [before, after] = [worksheet, made].map(({ versions }) => versions[0].exercises[place].source);
  return before && before === after ? `Problem ${place + 1} has new numbers, as this browser has no other problem from its bank.` : "";
}

async function printSheets(isKey) {
  isKeyPrinted = isKey;
  // A picture that has not been loaded before would still be blank when the browser lays out the pages.
  const pictures = isKey ? currentSheet().pages.flat(2).filter((slot) => slot.picture).map((slot) => drawn(slot.picture)) : [];
  await Promise.all(pictures.map((picture) => picture.decode()));
  print();
}

// The browser's own Print command gives the pupils' sheets too, whatever the preview shows.
addEventListener("beforeprint", () => {
  const sheet = currentSheet();
  const versions = sheet && !byId("worksheet-view").hidden ? sheet.worksheet.versions : [];
  byId("paper").replaceChildren(...versions.flatMap((_, n) => (isKeyPrinted ? wholeVersion(sheet, n, true) : printedPages(sheet, n))));
});
addEventListener("afterprint", () => { isKeyPrinted = false; });

const onPress = (id, message, task) => byId(id).addEventListener("click", () => inTurn(preview, message, task));

onPress("print", "", () => printSheets(false));
onPress("print-key", "", () => printSheets(true));
onPress("download", "Writing the file…", async () => {
  const [format, key] = byId("format").value.split(" ");
  await download("worksheet/saved", { worksheet: currentSheet().worksheet, format, key: Boolean(key) });
});
onPress("save-sheet", "", () => saveFile(currentSheet()));
onPress("share-sheet", "", async () => {
  const box = byId("link");
  box.value = await linkTo(currentSheet());
  box.parentNode.hidden = false;
  box.select();
  return navigator.clipboard?.writeText(box.value).then(() => "The link is copied.", () => "");
});
byId("version").addEventListener("change", showVersion);
byId("show-key").addEventListener("change", showVersion);
