// Each siglum's button puts it into the form's list, or takes it out.
const field = document.querySelector("[name=witnesses]");
const buttons = document.querySelectorAll(".choosing button");
const chosen = () => field.value.split(",").map((name) => name.trim()).filter(Boolean);

function show() {
  for (const button of buttons) button.setAttribute("aria-pressed", chosen().includes(button.value));
}

for (const button of buttons) {
  button.addEventListener("click", () => {
    const others = chosen().filter((name) => name !== button.value);
    field.value = (others.length < chosen().length ? others : [...others, button.value]).join(", ");
    show();
  });
}
field.addEventListener("input", show);
show();
