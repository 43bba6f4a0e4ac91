// The field asks before it leaves, so that a mistake costs neither the page nor the typing.
const form = document.querySelector("form[role=search]");
const clear = () => document.querySelector("#astray")?.remove();

form.addEventListener("input", clear);
form.addEventListener("keydown", (event) => event.key === "Escape" && clear());
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const address = `${form.action.split("?")[0]}?${new URLSearchParams(new FormData(form))}&inline=yes`;
  const text = await fetch(address, { redirect: "manual" }).then((answer) => answer.text(), () => "");
  const mistake = new DOMParser().parseFromString(text, "text/html").querySelector("#astray");
  if (!mistake) return form.submit();
  clear();
  form.append(mistake);
});
