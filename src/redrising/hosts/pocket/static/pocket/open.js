// Runs first at every address: it finds the page that belongs there, and shows it.

import { notices, tell, whileStarting } from "./notices.js";
import { keepForOffline, upgrade } from "./offline.js";
import { plainPage } from "./plain.js";
import { askPython, outlivesPages, startPython } from "./python.js";
import { catchFormsAndLinks, standInForServer } from "./requests.js";
import { show } from "./showing.js";
import { languageOf, pathOf, root, word } from "./site.js";
import { count, failureOf } from "./storage.js";

/** Where nothing is in hand, so that a new version may take over. */
const BETWEEN_GAMES = ["/", "/pad", "/new", "/device"];
const NEVER_NEED_PYTHON = /^\/(cards|aid)\b/;

/** @param {string} address */
function standAt(address) {
  // The shell's own links are relative to the address that it came from.
  for (const link of document.querySelectorAll("link")) link.href = String(link.href);
  history.replaceState(history.state, "", address);
}

/** @returns {Promise<string>} */
async function findPage() {
  const plain = await plainPage(languageOf(location), pathOf(location) ?? "");
  if (plain) return plain;
  const answer = await whileStarting(askPython(location));
  if (!answer.location) return answer.body;
  standAt(answer.location);
  return findPage();
}

async function open() {
  const wanted = pathOf(location) === "/" && new URLSearchParams(location.search).get("to");
  if (wanted && /^\/(?![/\\])/.test(wanted)) standAt(root + wanted + location.hash);
  document.documentElement.lang = languageOf(location);
  document.body.append(notices);
  if (pathOf(location) === null) standAt(`${root}/`);
  const path = pathOf(location) ?? "";
  if (BETWEEN_GAMES.includes(path)) await whileStarting(upgrade());

  const needsPython = !NEVER_NEED_PYTHON.test(path);
  const soonWanted = outlivesPages ? needsPython : path === "/";
  const start = () => soonWanted && startPython().catch(() => tell(word("refused")));
  // On a first visit, its megabytes would hold up the page's own files.
  if (navigator.serviceWorker?.controller) start();
  standInForServer();
  await show(await findPage());
  catchFormsAndLinks();
  document.documentElement.removeAttribute("data-opening");

  if (needsPython) count("pad").catch((error) => tell(word(failureOf(error))));
  await document.fonts.ready;
  start();
  keepForOffline();
}

// A page that comes back from the browser's memory has lost its worker, and may be stale.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
open().catch((error) => {
  console.warn(error);
  tell(word("not_loaded"), true);
});
