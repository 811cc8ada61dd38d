// What every page shares: the search box, menus that close, and a word when a request fails.

import "./search.js";

const toastElement = document.getElementById("toast");
let toastTimer;

export const photoCount = (count) => `${count.toLocaleString("en")} photo${count === 1 ? "" : "s"}`;

export function toast(message) {
  toastElement.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toastElement.replaceChildren(), 6000);
}

document.addEventListener("htmx:sendError", () => toast("The site cannot be reached. Check your connection."));
document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  toast(xhr.status === 429 ? "That was a lot at once. Wait a moment." : `That did not work (error ${xhr.status}).`);
});

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});

document.addEventListener("keydown", ({ key }) => {
  const menu = document.querySelector(".menu[open]");
  if (key !== "Escape" || !menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
