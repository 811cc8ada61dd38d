// Ticking off children by keyboard: the arrows walk the grid.

import { declaring, moveFocus, shortcut } from "./keys.js";

const boxes = [...document.querySelectorAll(".ticks [type=checkbox]")];

function columns() {
  return getComputedStyle(document.querySelector(".ticks")).gridTemplateColumns.split(" ").length;
}

document.addEventListener("keydown", (event) => {
  const key = shortcut(event);
  if (boxes.length && key?.startsWith("Arrow")) {
    event.preventDefault();
    moveFocus(boxes, { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns(), ArrowDown: columns() }[key]);
  } else {
    declaring(key, document)?.click();
  }
});
