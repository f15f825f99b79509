// The tools, and moving between them.

import "./check.js";
import { byId } from "./dom.js";
import "./mark.js";
import "./solve.js";
import "./worksheet.js";

function showTool() {
  const links = [...document.querySelectorAll("nav a")];
  const current = links.find((link) => link.hash === location.hash.split("?")[0]) ?? links[0];
  for (const link of links) {
    link.ariaCurrent = link === current ? "page" : null;
    byId(`${link.hash.slice(1)}-view`).hidden = link !== current;
  }
  document.title = `${current.textContent} · wordsums`;
}

addEventListener("hashchange", showTool);
showTool();
