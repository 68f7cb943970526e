// Lists the pads that this device has used, so that a closed tab loses nothing.

import { one } from "../site/dom.js";
import { recentPads } from "./storage.js";

const when = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });

for (const { id, title, at } of recentPads()) {
  const link = Object.assign(document.createElement("a"), { href: `/pad/${id}`, textContent: title });
  const date = Object.assign(document.createElement("span"), { className: "soft", textContent: when.format(at) });
  const item = document.createElement("li");
  item.append(link, date);
  one(document, "#recent ul").append(item);
  one(document, "#recent").hidden = false;
}
