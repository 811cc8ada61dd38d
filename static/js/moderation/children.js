// Ticking off a screenful by keyboard.

import { declaring, shortcut, walkTicks } from "./keys.js";

document.addEventListener("keydown", (event) => {
  const key = shortcut(event);
  if (walkTicks(key, document)) event.preventDefault();
  else declaring(key, document)?.click();
});
