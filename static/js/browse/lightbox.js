// Shows a photo over the grid. The address names it (#photo-12), so back, forward and reload all work.

import { loadMore, rememberPlace } from "./endless.js";
import { steer } from "./gestures.js";
import { toast } from "./site.js";

const dialog = document.getElementById("lightbox");
const fetched = new Map();
const KEPT = 12;
const PAGES_SEARCHED = 100;
const DOUBLE_CLICK = 500;
// The tile whose neighbours the arrows lead to. One photo can be in several groups.
let origin = null;
// Where the focus returns to, also from a similar photo.
let lastTile = null;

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

/** A shared address may name a photo that is pages down the grid, where its neighbours are. */
export async function openAddressed() {
  const photo = addressed();
  await followAddress();
  if (!dialog.open || history.state?.similar) return;
  for (let page = 0; page < PAGES_SEARCHED && !origin && photo === addressed() && (await loadMore()); page++) {
    if (photo === addressed()) findInGrid(photo);
  }
  if (dialog.open) showNeighbours();
}

function findInGrid(photo) {
  if (origin?.dataset.photo !== photo) origin = tiles().find((tile) => tile.dataset.photo === photo);
  lastTile = origin ?? lastTile;
}

function showNeighbours() {
  dialog.querySelector(".previous").hidden = !neighbour(-1);
  dialog.querySelector(".following").hidden = !neighbour(1) && !(origin && document.querySelector(".next a"));
  // A tile's address has the selection in it.
  if (lastTile) dialog.querySelector(".as-page").search = lastTile.search;
}

async function followAddress() {
  const photo = addressed();
  if (!photo) return hide();
  findInGrid(photo);
  const html = await view(photo);
  if (photo !== addressed()) return;
  if (!html) {
    fetched.delete(photo);
    toast(dialog.dataset.failed);
    return close();
  }
  const focused = dialog.querySelector(".control:focus")?.classList[1];
  dialog.innerHTML = html;
  dialog.scrollTop = 0;
  dialog.querySelector(".details").ariaPressed = !dialog.classList.contains("bare");
  showNeighbours();
  if (!dialog.open) dialog.showModal();
  ((focused && dialog.querySelector(`.${focused}:not([hidden])`)) || dialog).focus();
  [neighbour(1), neighbour(-1)].filter(Boolean).forEach(preload);
}

function hide() {
  if (!dialog.open) return;
  dialog.close();
  dialog.replaceChildren();
  // Going back restores the old scroll position after this, and the last photo seen may be far from it.
  requestAnimationFrame(() => setTimeout(() => lastTile?.focus()));
}

/** `depth` counts the history entries that the lightbox has added, all of which closing it goes back over. */
function open(tile) {
  rememberPlace();
  origin = dialog.contains(tile) ? null : tile;
  const depth = dialog.open && !history.state.depth ? 0 : (history.state.depth ?? 0) + 1;
  history.pushState({ ...history.state, depth, similar: !origin }, "", `#photo-${tile.dataset.photo}`);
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

/** The second click of a double click would close it again, or land on the header beneath. */
function closeByClick() {
  document.body.classList.add("closing");
  setTimeout(() => document.body.classList.remove("closing"), DOUBLE_CLICK);
  close();
}

function toggleDetails(button) {
  button.ariaPressed = !dialog.classList.toggle("bare");
}

const CONTROLS = { close: closeByClick, previous: () => move(-1), following: () => move(1), details: toggleDetails };

if (!document.querySelector(".photo-page")) {
  dialog.tabIndex = -1;
  steer(dialog, () => dialog.open);
  addEventListener("popstate", followAddress);
  dialog.addEventListener("cancel", (event) => {
    event.preventDefault();
    close();
  });
  // Nor may that second click take the focus from the tile.
  document.addEventListener("mousedown", (event) => event.detail > 1 && document.body.matches(".closing") && event.preventDefault());
  document.addEventListener("click", (event) => {
    const control = event.target.closest(".control");
    if (control) return CONTROLS[control.classList[1]](control);
    const tile = event.target.closest(".tile");
    if (!tile || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    open(tile);
  });
}
