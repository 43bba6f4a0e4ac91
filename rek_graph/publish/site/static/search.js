// Searches what study/search/finding.py has made searchable, and gives the rows of `rek search`.
// A set of witnesses is a BigInt with a bit for each. A word is [key, text, reference word's number, a variant gives it],
// and then the numbers of the reference words whose loss may hide it.
const sets = data.sets.map(BigInt);
const SHOWN = 100;

const folded = (text) => text.replace(/./gu, (letter) => data.folding[letter] ?? letter);

function patternsOf(typed, anySpelling) {
  const plain = folded(folded(typed).normalize("NFKD").toLowerCase());
  const words = plain.split(/\s+/).map((word) => word.match(/\*+|\?|\[[^[\]*?]+\]|[[\]\p{L}\p{N}]/gu)).filter(Boolean);
  if (words.flat().some((part) => "[]".includes(part))) throw "Brackets must enclose some letters.";
  if (words.flat().every((part) => part[0] === "*")) throw "Give some letters to search for.";
  const piece = (part) => ({ "*": ".*", "?": "." })[part[0]] ?? `[${part.replace(/[^\p{L}\p{N}]/gu, "")}]`;
  return words.map((parts) => {
    const kept = parts.filter((part, at) => !anySpelling || !data.vowels.includes(part) || !at || at === parts.length - 1);
    return new RegExp(`^${kept.map(piece).join(anySpelling ? `[${data.vowels}]{0,3}` : "")}[${data.elisions}]?$`, "u");
  });
}

function find(typed, anySpelling) {
  const fits = patternsOf(typed, anySpelling).map((pattern) => data.words.map(([key]) => pattern.test(key)));
  return data.verses.flatMap(([verse, place, wordings, alike, ...evidence]) => {
    const [[collated], known, unsure] = evidence.map((runs) => unpack(runs, sets));
    const unsureIn = (first, last) => unsure.slice(first - 1, last).reduce((one, other) => one | other, 0n);
    const hits = new Map();
    unpack(alike, sets).forEach((those, number) => {
      const wording = unpack(wordings[number]);
      for (let at = 0; at + fits.length <= wording.length; at++) {
        if (!fits.every((fit, step) => fit[wording[at + step]])) continue;
        const words = wording.slice(at, at + fits.length).map((one) => data.words[one]);
        const places = words.map((word) => word[2]), found = words.map((word) => word[1]).join(" "), key = places[0] + found;
        if (!hits.has(key)) hits.set(key, { verse, place, word: places[0], found, reference: !number, firm: 0n, doubted: 0n, torn: 0n });
        const have = words.reduce((set, [, , word, own]) => (own ? set : set & known[word - 1]), those);
        const doubt = unsureIn(Math.min(...places), Math.max(...places));
        hits.get(key).firm |= have & ~doubt;
        hits.get(key).doubted |= have & doubt;
        for (const word of hits.get(key).reference ? [] : words.flatMap((one) => one.slice(4))) {
          hits.get(key).torn |= unsureIn(word, word) & ~(known[word - 1] ?? 0n);
        }
      }
    });
    return [...hits.values()]
      .filter((hit) => hit.reference || hit.firm || hit.doubted)
      .sort((one, other) => one.word - other.word || (one.found < other.found ? -1 : 1))
      .map(({ firm, doubted, torn, ...hit }) => {
        const otherwise = collated & ~(firm | doubted | torn | unsureIn(hit.word, hit.word + fits.length - 1));
        return { ...hit, lists: [firm, doubted & ~firm, otherwise] };
      });
  });
}

const members = (set) => data.sigla.filter((_, at) => (set >> BigInt(at)) & 1n);

function show(hits) {
  for (const hit of hits.splice(0, SHOWN)) {
    const row = one("#hit").content.cloneNode(true), [place, found, reference, ...lists] = row.querySelectorAll("td");
    place.append(element("a", { href: addressOf(hit.verse, "html", { word: `${hit.verse}.${hit.word}` }) }, hit.place));
    found.firstChild.append(hit.found);
    reference.append(hit.reference ? "yes" : "no");
    hit.lists.map(members).forEach((names, at) => {
      const links = siglaLinks(names, hit.verse), count = element("summary", {}, `${names.length} witnesses`);
      lists[at].append(...(names.length > 12 ? [element("details", {}, count, ...links)] : links));
    });
    one("tbody").append(row);
  }
  Object.assign(one("#more"), { hidden: !hits.length, onclick: () => show(hits) });
}

if (asked.has("words")) {
  one("[name=words]").value = asked.get("words");
  try {
    const hits = find(asked.get("words"), (one("[name=any_spelling]").checked = asked.has("any_spelling")));
    const verses = new Set(hits.map((hit) => hit.verse)).size;
    one("#count").append(verses ? `Found in ${verses} verse${verses > 1 ? "s" : ""}.` : one("#count").dataset.none);
    one("table").hidden = !verses;
    show(hits);
  } catch (mistake) {
    one("#count").append(mistake);
  }
}
