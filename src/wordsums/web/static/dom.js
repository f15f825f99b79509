// Building the page. Text only ever goes in through textContent, so markup in a problem stays text.

export const byId = (id) => document.getElementById(id);

/** An element, from "tag.class.class" and either a text or children. A child is a node or a text; absent ones are skipped. */
export function make(kind, content = [], properties = {}) {
  const [tag, ...classes] = kind.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  if (classes.length) element.classList.add(...classes);
  if (Array.isArray(content)) element.append(...content.filter((child) => child instanceof Node || (child && typeof child === "string")));
  else element.textContent = content;
  return element;
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Run a task, one at a time in each area, with its progress or failure in the area's status line. */
export async function working(area, message, task) {
  if (area.getAttribute("aria-busy") === "true") return;
  const status = area.querySelector(".status");
  const say = (text) => { status.textContent = text; };
  area.setAttribute("aria-busy", "true");
  status.classList.remove("failure");
  say(message);
  try {
    say((await task(say)) ?? "");
  } catch (error) {
    status.classList.add("failure");
    say(error.message);
    status.scrollIntoView({ block: "nearest" });
  } finally {
    area.removeAttribute("aria-busy");
  }
}

export function onSubmit(form, message, task) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    working(form, message, task);
  });
}

/** A list that grows on request, so that thousands of entries do not stall a phone. */
export function entries(values, render, step = 50) {
  const list = make("ul.entries");
  const more = make("button", "Show more", { type: "button" });
  const grow = () => {
    list.append(...values.slice(list.children.length, list.children.length + step).map(render));
    more.hidden = list.children.length === values.length;
  };
  more.addEventListener("click", grow);
  grow();
  return make("div", [list, more]);
}

export function save(blob, name) {
  const link = make("a", "", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

export const decoded = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

/** A file's bytes in Base64. */
export async function encoded(blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** Save a file that came inside JSON. */
export const saveEncoded = ({ base64, name }) => save(new Blob([decoded(base64)]), name);

const SIGNS = { " * ": " × ", " / ": " ÷ ", " - ": " − ", " % ": " mod " };

/** An equation or a step with the signs that pupils use. */
export const asWritten = (sum) => sum.replace(/ [-*/%] /g, (sign) => SIGNS[sign]);
