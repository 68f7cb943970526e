import { one } from "./dom.js";
import { mountReplay } from "./replay.js";

mountReplay(one(document, ".replay"));
