// What a person types stays in the tab until it is saved or discarded, and no other action passes over it.
const drafts = JSON.parse(sessionStorage.drafts ?? "{}");
const keep = () => (sessionStorage.drafts = JSON.stringify(drafts));

// The page after a form either says that it was saved, or has the text in its own field again.
if (sessionStorage.sent && document.querySelector(".notice, .mistake")) delete drafts[sessionStorage.sent];
sessionStorage.removeItem("sent");
keep();

const plain = (text) => text?.replaceAll("\u200e", "").trim();

function watch(form) {
  const { value, reason, span } = form.elements;
  const { item, name } = form.dataset;
  const warning = form.querySelector(".unsaved");
  const save = form.querySelector("button[value=correct], .saves");
  const others = [...form.querySelectorAll(`button[name=action]:not([value=${save.value}], :disabled)`)];
  const offers = [...form.querySelectorAll(".offer")];
  const is = (text) => plain(value.value) === plain(text);

  function update() {
    const typed = !is(value.dataset.shown);
    warning.hidden = !typed;
    for (const button of others) button.disabled = typed && !is(button.dataset.text);
    for (const button of offers) button.disabled = typed && !offers.some((offer) => is(offer.value));
    delete drafts[item];
    if (typed || reason.value) {
      const address = form.getAttribute("action") ?? location.href;
      drafts[item] = { value: typed ? value.value : null, reason: reason.value, span: span?.value, name, address };
    }
    keep();
  }

  function fill(text) {
    value.value = text;
    update();
  }

  reason.value = drafts[item]?.reason ?? reason.value;
  if (span) span.value = drafts[item]?.span ?? span.value;
  fill(drafts[item]?.value ?? value.value);
  form.addEventListener("input", update);
  form.addEventListener("submit", () => (sessionStorage.sent = item));
  warning.querySelector("button").addEventListener("click", () => fill(value.dataset.shown));
  // A correction starts from the HTR, so that the edition is not written over the page unless a person asks for it.
  for (const offer of offers) offer.addEventListener("click", () => (fill(offer.value), value.focus()));
  document.addEventListener("keydown", (event) => {
    if (!form.isConnected || event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    const inText = event.target === value || (!warning.hidden && [document.body, reason].includes(event.target));
    if (!inText && event.target !== reason) return;
    event.preventDefault();
    if (inText && !event.repeat) save.click();
    else reason.blur();
  });
}

function remind(item, draft) {
  const link = Object.assign(document.createElement("a"), { href: draft.address, textContent: draft.name });
  const line = Object.assign(document.createElement("p"), { className: "unsaved elsewhere" });
  const text = Object.assign(document.createElement("bdi"), { textContent: draft.value ?? draft.reason });
  const discard = Object.assign(document.createElement("button"), { textContent: "Discard it" });
  discard.addEventListener("click", () => (delete drafts[item], keep(), line.remove()));
  line.append("Your text for ", link, " is not saved yet: ", text, " ", discard);
  document.getElementById("main").prepend(line);
}

function look() {
  const form = document.querySelector("form[data-item]");
  if (form) watch(form);
  for (const line of document.querySelectorAll(".elsewhere")) line.remove();
  for (const [item, draft] of Object.entries(drafts)) if (item !== form?.dataset.item) remind(item, draft);
}

look();
// In Read, each word brings a form of its own into the panel.
const panel = document.getElementById("dossier");
if (panel) new MutationObserver(look).observe(panel, { childList: true });
