// Whatever a page would send to its server goes to Python instead: fetches, sockets, forms and downloads.

import { tell, whileStarting } from "./notices.js";
import { plainPage, startPad } from "./plain.js";
import { askPython, PythonSocket } from "./python.js";
import { languageOf, pathOf, reachable, word } from "./site.js";
import { failureOf } from "./storage.js";

/** Before the page's own scripts run. */
export function standInForServer() {
  const networkFetch = fetch;
  /** @param {RequestInfo | URL} address @param {RequestInit} [options] */
  async function ownFetch(address, options) {
    const request = new Request(address, options);
    const url = new URL(request.url);
    const path = pathOf(url);
    if (path === null) return networkFetch(request);
    const plain = request.method === "GET" && (await plainPage(languageOf(url), path));
    if (plain) return new Response(plain, { headers: { "Content-Type": "text/html" } });
    const isForm = /form/.test(request.headers.get("Content-Type") ?? "");
    const content = isForm ? { form: Object.fromEntries(await request.formData()) } : { body: await request.arrayBuffer() };
    const { body, status, media_type, location: next } = await askPython(url, request.method, content);
    return next ? fetch(next) : new Response(body, { status, headers: { "Content-Type": media_type } });
  }
  Object.assign(window, { fetch: ownFetch, WebSocket: PythonSocket });
}

/** After them, so that their handlers go first. */
export function catchFormsAndLinks() {
  addEventListener("submit", submit);
  addEventListener("click", follow);
}

/** @param {string} html a page that says why a request was refused */
export function reasonIn(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  return page.querySelector(".gate-message, main .notice.error span")?.textContent ?? word("fault");
}

/** @param {string} text @param {string} name */
export function save(text, name) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

let submitting = false;

/** @param {SubmitEvent} event */
async function submit(event) {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || !(form instanceof HTMLFormElement) || form.getAttribute("method") !== "post") return;
  event.preventDefault();
  if (submitting) return;
  submitting = true;
  navigator.storage?.persist?.().catch(() => {}); // now there is something to lose
  const url = new URL(submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location.href);
  const fields = Object.fromEntries(new FormData(form, submitter));
  const next = await (pathOf(url) === "/pad"
    ? startPad(String(fields.players)).catch((error) => tell(word(failureOf(error))))
    : whileStarting(askPython(url, "POST", { form: fields })).then((answer) => answer.location ?? tell(reasonIn(answer.body))));
  if (!next) return void (submitting = false);
  const here = new URL(next, location.href).href.split("#")[0] === location.href.split("#")[0];
  location.assign(reachable(next));
  if (here && next.includes("#")) location.reload();
}

/** @param {MouseEvent} event */
async function follow(event) {
  const link = event.target instanceof Element && event.target.closest("a[href]");
  if (event.defaultPrevented || !(link instanceof HTMLAnchorElement)) return;
  const url = new URL(link.href);
  if (pathOf(url) === null || link.getAttribute("href")?.startsWith("#")) return;
  if (!link.hasAttribute("download")) return void (link.href = reachable(link.href));
  event.preventDefault();
  const answer = await whileStarting(askPython(url));
  if (answer.file_name) save(answer.body, answer.file_name);
  else tell(reasonIn(answer.body));
}
