// Choosing another parent: type, walk the matches with the arrows, and take one with Enter.

import { moveFocus } from "./keys.js";

// The `toggle` event would come too late: the first letters of a name would be taken for verdicts.
document.addEventListener("click", (event) => {
  const picker = event.target.closest(".picker:not([open])");
  if (!picker) return;
  event.preventDefault();
  picker.open = true;
  picker.querySelector("[name=find]").focus();
  htmx.trigger(picker.querySelector("form"), "wanted");
});

document.addEventListener("keydown", (event) => {
  const picker = event.target.closest(".picker[open]");
  if (!picker) return;
  const box = picker.querySelector("[name=find]");
  const choices = [...picker.querySelectorAll(".choices button")];
  // Until the matches for the last letter typed have come, Enter only searches.
  const current = picker.querySelector(".choices form")?.dataset.find === box.value.trim();
  if (event.key === "Escape") {
    picker.open = false;
    picker.closest("article").focus();
  } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    moveFocus([box, ...choices], event.key === "ArrowDown" ? 1 : -1);
  } else if (event.key === "Enter" && event.target === box && current) {
    choices[0]?.click();
  } else {
    return;
  }
  event.preventDefault();
});
