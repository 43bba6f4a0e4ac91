// A correction starts from the HTR, so that the edition is not written over the page unless a person asks for it.
document.getElementById("borrow")?.addEventListener("click", (event) => {
  const field = document.getElementById("value");
  field.value = event.currentTarget.value;
  field.focus();
});
