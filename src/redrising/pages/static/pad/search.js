// Finds cards by a few letters. It runs here, not on the server, to keep up with typing and to
// work without a connection. The server supplies each card's words, English and Polish.

const NO_MATCH = 99;
const SLIP = 8;

/** @param {string} text */
function wordsOf(text) {
  const plain = text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("ł", "l");
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/**
 * Whether `word` begins with `typed`, give or take one wrong, missing, extra or swapped letter.
 * @param {string} word @param {string} typed
 */
function nearlyStarts(word, typed) {
  let same = 0;
  while (same < typed.length && word[same] === typed[same]) same++;
  const [rest, tail] = [word.slice(same), typed.slice(same)];
  const swapped = tail.charAt(1) + tail.charAt(0) + tail.slice(2);
  return (
    rest.slice(1).startsWith(tail.slice(1)) ||
    rest.slice(1).startsWith(tail) ||
    rest.startsWith(tail.slice(1)) ||
    rest.startsWith(swapped)
  );
}

/** @param {string[]} name @param {string[]} typed */
function rank(name, typed) {
  const letters = typed.join("");
  const forms = [name.join(""), name.slice(name[0] === "the" ? 1 : 0).join("")];
  const tests = [
    forms.includes(letters),
    forms.some((form) => form.startsWith(letters)),
    typed.every((part) => name.some((word) => word.startsWith(part))),
    letters.length > 1 && name.map((word) => word[0]).join("").startsWith(letters),
    letters.length > 1 && forms[0].includes(letters),
  ];
  if (tests.includes(true)) return tests.indexOf(true);
  return letters.length > 2 && [...forms, ...name].some((word) => nearlyStarts(word, letters)) ? SLIP : NO_MATCH;
}

/**
 * The cards that the query may mean, the likeliest first. Slips count only when nothing else fits.
 * @template {{id: string, names: string[][]}} Card
 * @param {Card[]} cards @param {string} query
 */
export function search(cards, query) {
  const typed = wordsOf(query);
  if (!typed.length) return [];
  // The printed name goes before a gloss that fits equally well.
  const ranked = cards
    .map((card) => ({ card, rank: Math.min(...card.names.map((name, at) => rank(name, typed) + at / 2)) }))
    .filter((match) => match.rank < NO_MATCH)
    .sort((one, other) => one.rank - other.rank || one.card.id.localeCompare(other.card.id));
  const exact = ranked.filter((match) => match.rank < SLIP);
  return (exact.length ? exact : ranked).map((match) => match.card);
}
