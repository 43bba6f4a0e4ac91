// Browsers give a page in a folder no fetch and no modules, so each page holds its `data`, as packing.py has packed it.
const asked = new URLSearchParams(location.search);
const one = (selector) => document.querySelector(selector);

function unpack(runs, pieces) {
  const numbers = [];
  for (let run of runs) {
    if (run >= 0) numbers.push(run);
    while (run++ < 0) numbers.push(numbers.at(-1) + 1);
  }
  return pieces ? numbers.map((number) => pieces[number]) : numbers;
}

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

const addressOf = (verse, ending, query) => `${verse.split(".", 2).join(".")}.${ending}?${new URLSearchParams(query)}#${verse}`;

function siglaLinks(names, verse) {
  const link = (siglum) => ({ className: "siglum", href: addressOf(verse, "witness.html", { siglum }) });
  return names.flatMap((name) => [", ", element("a", link(name), element("bdi", {}, name))]).slice(1);
}

// words.js calls this in place of the workbench.
function fillPanel(panel, word) {
  panel.innerHTML = unpack(data.panels[word], data.lines).join("\n");
  for (const list of panel.querySelectorAll("[data-sigla]")) {
    list.append(...siglaLinks(unpack(JSON.parse(list.dataset.sigla), witnesses.sigla), word.split(".", 3).join(".")));
  }
}

function showWitness() {
  const siglum = asked.get("siglum") ?? witnesses.sigla[0], number = witnesses.sigla.indexOf(siglum);
  if (number < 0) return one("main").replaceChildren(element("p", { className: "empty" }, "This edition has no such witness."));
  const own = ([, those]) => unpack(those).includes(number);
  const verses = unpack(data.orders.find(own)[0], data.verses).map((wordings) => wordings.find(own)[0]);
  one(".text").innerHTML = verses.flatMap((lines) => unpack(lines, data.lines)).join("\n");
  one("#facts").innerHTML = witnesses.facts[number];
  one("h1 bdi").append(siglum);
  document.title = document.title.replace("Witness", () => `Witness ${siglum}`);
  for (const link of document.querySelectorAll(".chapters a")) link.search = new URLSearchParams({ siglum });
}

if (one("#facts")) showWitness();
// By then words.js has run, and listens.
addEventListener("DOMContentLoaded", () => one(`.word[href*="=${CSS.escape(asked.get("word"))}#"]`)?.click());
