// Puts a page's HTML in place of the shell, as the browser would have shown it.

import { notices } from "./notices.js";

const SCROLL_KEY = `redrising.scroll:${location.pathname}`;

/** @param {string} html */
export async function show(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const modules = [...page.querySelectorAll("script[type=module]")].map((script) => script.getAttribute("src") ?? "");
  for (const href of modules) document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href }));
  const sheets = [...page.querySelectorAll("link[rel=stylesheet]")];
  document.head.append(...sheets);
  await Promise.all(sheets.map((sheet) => new Promise((onload, onerror) => Object.assign(sheet, { onload, onerror }))));

  // A parser that runs no scripts takes what is in these for elements.
  for (const unwanted of page.querySelectorAll("noscript")) unwanted.remove();
  for (const { name, value } of page.documentElement.attributes) document.documentElement.setAttribute(name, value);
  document.title = page.title;
  page.body.append(notices);
  document.body.replaceWith(page.body);
  for (const address of modules) await import(address);
  scrollAsBefore();
}

function scrollAsBefore() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
  try {
    const before = Number(sessionStorage.getItem(SCROLL_KEY));
    if (before && arrival?.type !== "navigate") scrollTo(0, before);
    addEventListener("pagehide", () => sessionStorage.setItem(SCROLL_KEY, String(scrollY)));
  } catch {
    // Storage is switched off.
  }
}
