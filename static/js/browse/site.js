// What every page shares: the search box, menus that close, copying, and a word when a request fails.

import "./search.js";

const toastElement = document.getElementById("toast");
let toastTimer;

export const language = document.documentElement.lang;

export function photoCount(count) {
  const { onePhoto, photos } = toastElement.dataset;
  return (count === 1 ? onePhoto : photos).replace("{count}", count.toLocaleString(language));
}

export function toast(message) {
  toastElement.textContent = message;
  // Shown anew, it lies above a dialog that has opened since.
  toastElement.togglePopover(false);
  toastElement.showPopover();
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toastElement.replaceChildren(), 6000);
}

document.addEventListener("htmx:sendError", () => toast(toastElement.dataset.unreachable));
document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const { tooMany, failed } = toastElement.dataset;
  toast(xhr.status === 429 ? tooMany : `${failed} (${xhr.status})`);
});

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    const field = document.getElementById(button.dataset.copy);
    field.select();
    // Browsers offer the clipboard only over TLS and on loopback.
    await navigator.clipboard?.writeText(field.value);
    toast(navigator.clipboard ? button.dataset.copied : button.dataset.selected);
  });
}

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});

document.addEventListener("keydown", ({ key }) => {
  const menu = document.querySelector(".menu[open]");
  if (key !== "Escape" || !menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
