// Talking to the server.

import { byId, save } from "./dom.js";

const MOST_BYTES = 10 * 1024 * 1024;
const UNREACHABLE = "wordsums did not answer. Is it still running?";

/** Send JSON or a form, or nothing for a GET. Throws an Error with the server's own words if it refuses. */
async function call(path, body) {
  const isJson = body && !(body instanceof FormData);
  const headers = isJson ? { "Content-Type": "application/json" } : {};
  const token = sessionStorage.getItem("token");
  if (token) headers.Authorization = `Bearer ${token}`;
  const request = { method: body ? "POST" : "GET", headers, body: isJson ? JSON.stringify(body) : body };
  const response = await fetch(`api/${path}`, request).catch(() => { throw new Error(UNREACHABLE); });
  if (response.status === 401 && (await askForToken())) return call(path, body);
  if (response.ok) return response;
  const failure = await response.json().catch(() => ({ detail: `The server failed (${response.status}).` }));
  throw new Error(withBoxes(failure.detail));
}

/** The server's message, with the label of the page's box in place of each field of the API. */
export function withBoxes(message) {
  return message.replace(/([Tt]he) field (\w+)/g, (whole, the, name) => {
    const box = byId("layout").content.querySelector(`[name="${name}"]`);
    return box ? `${the} box “${box.parentNode.textContent.trim()}”` : whole;
  });
}

export const callForJson = async (path, body) => (await call(path, body)).json();

/** Save the file that the server sends, under the name that it gives. */
export async function download(path, body) {
  const response = await call(path, body);
  const [, name] = response.headers.get("Content-Disposition").match(/(?:"|'')([^"]+)/);
  save(await response.blob(), decodeURIComponent(name));
}

/** Upload a bank, passing on each report of progress, and return the result. */
export async function upload(path, form, onProgress) {
  for (const [name, value] of [...form]) {
    if (value instanceof File) form.set(name, await readNow(value));
  }
  form.set("progress", "true");
  const reader = (await call(path, form)).body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (;;) {
    const { value, done } = await reader.read().catch(() => ({ done: true }));
    if (done) throw new Error(UNREACHABLE);
    const lines = value.split("\n");
    lines[0] = unread + lines[0];
    unread = lines.pop();
    for (const event of lines.map((line) => JSON.parse(line))) {
      if (event.detail) throw new Error(withBoxes(event.detail));
      if (!event.progress) return event;
      if (event.progress.total) onProgress(event.progress);
    }
  }
}

/** A chosen file's present content. A browser may refuse to read a file that has been saved again since it was chosen. */
export async function readNow(file) {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is larger than the limit of 10 MB.`);
  try {
    return new File([await file.arrayBuffer()], file.name);
  } catch {
    const chooser = [...document.querySelectorAll("[type=file]")].find((input) => input.files[0] === file);
    if (chooser) chooser.value = "";
    chooser?.focus();
    throw new Error(`${file.name} has been changed or moved since you chose it. Choose it again.`);
  }
}

function askForToken() {
  const dialog = byId("token-dialog");
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      if (dialog.returnValue) sessionStorage.setItem("token", byId("token").value);
      resolve(Boolean(dialog.returnValue));
    }, { once: true });
  });
}
