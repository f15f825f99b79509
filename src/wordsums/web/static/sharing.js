// A worksheet as a file or a link. Each holds every problem and key, so it gives the same sheet on any server.

import { decoded, encoded, save } from "./dom.js";

const START = "#worksheet?";

/** Only the sheet leaves this browser, and not the bank that it came from. A topic's request fills in the form. */
function saved({ worksheet, request }) {
  return { ...worksheet, left_out: [], request: request?.problems ? null : request };
}

export function saveFile(sheet) {
  const name = sheet.worksheet.title.replace(/[^\p{L}\p{N} -]/gu, "_").slice(0, 100) || "worksheet";
  save(new Blob([JSON.stringify(saved(sheet), null, 2)]), `${name}.json`);
}

export async function fromFile(file) {
  try {
    return parsed(await file.text());
  } catch {
    throw new Error(`${file.name} is not a saved worksheet. Choose a file that “Save as a file” made.`);
  }
}

/** The sheet follows the `#`, which a browser does not send to the server. */
export async function linkTo(sheet) {
  const packed = new Blob([JSON.stringify(saved(sheet))]).stream().pipeThrough(new CompressionStream("deflate"));
  const code = (await encoded(await new Response(packed).blob())).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(START + code, location.href).href;
}

export const isLink = (hash) => hash.startsWith(START);

export async function fromLink(hash) {
  try {
    const packed = new Blob([decoded(hash.slice(START.length).replaceAll("-", "+").replaceAll("_", "/"))]);
    return parsed(await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).text());
  } catch {
    throw new Error("This link is damaged or cut short. Ask for it again, or for the saved file.");
  }
}

function parsed(text) {
  const { request, ...worksheet } = JSON.parse(text);
  if (!worksheet.versions) throw new TypeError("It has no versions.");
  return { worksheet, request: Array.isArray(request?.swaps) ? request : null };
}
