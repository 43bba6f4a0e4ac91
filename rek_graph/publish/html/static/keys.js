// An element with data-key is pressed, followed or focused by that one key.
const FIELDS = "input:not([type=checkbox]), textarea, select";
let leaving = false;

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches(FIELDS)) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  // On a Hebrew layout the key's place counts, so that nobody has to switch between deciding and typing.
  const key = /^[א-ת']$/.test(event.key) ? event.code.replace("Key", "") : event.key;
  const target = document.querySelector(`[data-key="${CSS.escape(key === "=" ? "+" : key.toLowerCase())}"]`);
  if (!target || target.closest("[hidden]")) return;
  event.preventDefault();
  if (target.matches("input, textarea")) {
    target.focus();
    if (target.matches(FIELDS)) target.setSelectionRange(target.value.length, target.value.length);
  } else if (!leaving && !(event.repeat && target.matches("button"))) {
    target.click(); // a key that is held down must not decide lines that nobody has seen
  }
});

// A second press while a decision is being stored would store it twice.
document.addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  if (leaving) event.preventDefault();
  leaving = true;
});
window.addEventListener("pageshow", () => (leaving = false));

// The secret is in a cookie by now, and should not be copied with the address.
const address = new URL(location);
if (address.searchParams.has("token")) {
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}
