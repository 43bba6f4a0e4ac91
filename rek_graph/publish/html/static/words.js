// Opens a word beside its chapter without leaving the page, and makes the whole text one stop for Tab.
const words = [...document.querySelectorAll(".word")];
const panel = document.getElementById("dossier");
let current = document.querySelector(".word[aria-current]") ?? document.querySelector(":target .word") ?? words[0];
let pending;
const onwards = document.querySelector(".text").dir === "rtl" ? -1 : 1;

for (const word of words) word.tabIndex = word === current ? 0 : -1;

// In a narrow window the panel lies over the foot of the text; the word's scroll margin lifts it clear.
const keepInView = () => document.querySelector(".word[aria-current]")?.scrollIntoView({ block: "nearest" });
window.addEventListener("load", keepInView);

// What only changes the options of the view stays at the verse and the word.
function stay() {
  const word = new URL(location).searchParams.get("word");
  for (const link of document.querySelectorAll("a.stay")) {
    const address = new URL(link.href);
    if (word && address.pathname === location.pathname) address.searchParams.set("word", word);
    address.hash = location.hash || address.hash;
    link.href = address;
  }
  for (const field of document.querySelectorAll("footer [name=word]")) field.value = word ?? "";
}
stay();
window.addEventListener("hashchange", stay);

async function open(word) {
  current.tabIndex = -1;
  current.removeAttribute("aria-current");
  current = word;
  word.tabIndex = 0;
  word.setAttribute("aria-current", "true");
  word.focus();
  history.replaceState(null, "", word.href);
  stay();
  pending?.abort();
  const { signal } = (pending = new AbortController());
  try {
    const id = new URL(word.href).searchParams.get("word");
    if (window.fillPanel) {
      fillPanel(panel, id); // the static site has it in the page
    } else {
      const response = await fetch(panel.dataset.address.replace("/_", `/${id}`), { signal });
      if (!response.ok) return location.reload();
      panel.innerHTML = await response.text();
    }
    panel.parentElement.scrollTop = 0;
    keepInView();
  } catch {
    if (!signal.aborted) panel.textContent = "The workbench does not answer. Is rek serve still running?";
  }
}

document.querySelector(".text").addEventListener("click", (event) => {
  if (!event.target.matches(".word") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  open(event.target);
});

document.addEventListener("keydown", (event) => {
  const inText = event.target.matches(".word");
  if (event.altKey || event.ctrlKey || event.metaKey || !(inText || event.target === document.body)) return;
  const at = words.indexOf(current);
  const step = current.hasAttribute("aria-current") ? 1 : 0;
  const word = {
    ArrowLeft: words[at - onwards * step],
    ArrowRight: words[at + onwards * step],
    ArrowDown: inText && current.parentElement.nextElementSibling?.querySelector(".word"),
    ArrowUp: inText && current.parentElement.previousElementSibling?.querySelector(".word"),
  }[event.key];
  if (!word) return;
  event.preventDefault();
  open(word);
});
