// Shows a photo over the grid. The address names it (#photo-12), so back, forward and reload all work.

import { loadMore, rememberPlace } from "./endless.js";
import { steer } from "./gestures.js";
import { toast } from "./site.js";

const dialog = document.getElementById("lightbox");
const fetched = new Map();
const KEPT = 12;
// The tile whose neighbours the arrows lead to. One photo can be in several groups.
let origin = null;

const tiles = () => [...document.querySelectorAll(".tile")].filter((tile) => !dialog.contains(tile));
const addressed = () => location.hash.match(/^#photo-(\d+)$/)?.[1];

function neighbour(step) {
  const all = tiles();
  return origin && all[all.indexOf(origin) + step];
}

function view(photo) {
  if (!fetched.has(photo)) {
    if (fetched.size >= KEPT) fetched.delete(fetched.keys().next().value);
    const request = fetch(`/photos/${photo}/`, { headers: { "HX-Request": "true" } });
    const html = request.then((reply) => (reply.ok && !reply.headers.has("HX-Redirect") ? reply.text() : null));
    fetched.set(photo, html.catch(() => null));
  }
  return fetched.get(photo);
}

async function preload(tile) {
  const template = document.createElement("template");
  template.innerHTML = (await view(tile.dataset.photo)) ?? "";
  for (const picture of template.content.querySelectorAll(".stage img")) new Image().src = picture.getAttribute("src");
}

export async function followAddress() {
  const photo = addressed();
  if (!photo) return hide();
  if (origin?.dataset.photo !== photo) origin = tiles().find((tile) => tile.dataset.photo === photo);
  const html = await view(photo);
  if (photo !== addressed()) return;
  if (!html) {
    fetched.delete(photo);
    toast("That photo could not be loaded.");
    return close();
  }
  const focused = dialog.querySelector(".control:focus")?.classList[1];
  dialog.innerHTML = html;
  dialog.scrollTop = 0;
  dialog.querySelector(".details").ariaPressed = !dialog.classList.contains("bare");
  dialog.querySelector(".previous").hidden = !neighbour(-1);
  dialog.querySelector(".following").hidden = !neighbour(1) && !(origin && document.querySelector(".next a"));
  if (!dialog.open) dialog.showModal();
  ((focused && dialog.querySelector(`.${focused}:not([hidden])`)) || dialog).focus();
  [neighbour(1), neighbour(-1)].filter(Boolean).forEach(preload);
}

function hide() {
  if (!dialog.open) return;
  dialog.close();
  dialog.replaceChildren();
  // Going back restores the old scroll position after this, and the last photo seen may be far from it.
  const last = origin;
  requestAnimationFrame(() => setTimeout(() => last?.focus()));
}

/** `depth` counts the history entries that the lightbox has added, all of which closing it goes back over. */
function open(tile) {
  rememberPlace();
  origin = dialog.contains(tile) ? null : tile;
  const depth = dialog.open && !history.state.depth ? 0 : (history.state.depth ?? 0) + 1;
  history.pushState({ ...history.state, depth }, "", `#photo-${tile.dataset.photo}`);
  followAddress();
}

async function move(step) {
  if (step > 0 && !neighbour(1)) await loadMore();
  const tile = neighbour(step);
  if (!tile) return;
  origin = tile;
  rememberPlace(`#photo-${tile.dataset.photo}`);
  followAddress();
}

function close() {
  if (history.state?.depth) return history.go(-history.state.depth);
  history.replaceState(history.state, "", location.pathname + location.search);
  hide();
}

function toggleDetails(button) {
  button.ariaPressed = !dialog.classList.toggle("bare");
}

const CONTROLS = { close, previous: () => move(-1), following: () => move(1), details: toggleDetails };

if (!document.querySelector(".photo-page")) {
  dialog.tabIndex = -1;
  steer(dialog, () => dialog.open);
  addEventListener("popstate", followAddress);
  dialog.addEventListener("cancel", (event) => {
    event.preventDefault();
    close();
  });
  document.addEventListener("click", (event) => {
    const control = event.target.closest(".control");
    if (control) return CONTROLS[control.classList[1]](control);
    const tile = event.target.closest(".tile");
    if (!tile || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    open(tile);
  });
}
