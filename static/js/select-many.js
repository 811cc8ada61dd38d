// Ticking photos in the grid, for the admin's bar that edits them all at once.

import "./browse/main.js";
import { photoCount } from "./browse/site.js";
import "./completions.js";

const bar = document.getElementById("many");
const results = document.getElementById("results");
const start = document.getElementById("start-selecting");
const LONG_PRESS = 450;
const CORNER = 44;
// The ticked photos; or, while the whole selection is chosen, the unticked ones.
const listed = new Set();
let whole = false;
// Where a range starts.
let anchor = null;

const tiles = () => [...results.querySelectorAll(".tile")];
const tileAt = ({ target }) => target.closest?.("#results .tile");
const isTicked = (tile) => listed.has(tile.dataset.photo) !== whole;
const field = (name) => bar.querySelector(`#chosen [name=${name}]`);

function show() {
  const count = whole ? Number(bar.dataset.total) - listed.size : listed.size;
  for (const tile of tiles()) {
    tile.role = bar.hidden ? null : "checkbox";
    tile.ariaChecked = bar.hidden ? null : isTicked(tile);
  }
  field("photos").value = [...listed].join();
  field("whole").value = whole ? "on" : "";
  field("count").value = count;
  bar.querySelector("output").value = count ? photoCount(count) : bar.dataset.none;
  bar.querySelector("[data-act=all]").hidden = whole && !listed.size;
  bar.querySelector(".many-actions").inert = !count;
  start.ariaPressed = !bar.hidden;
  // The page is loaded again after an edit, and the next edit may be for the same photos.
  const ticks = bar.hidden ? null : { photos: [...listed], wholeOf: whole ? bar.dataset.total : null };
  history.replaceState({ ...history.state, ticks }, "");
}

/** Photos that have left the selection lose their ticks. The whole of it stays ticked only if its size is the same. */
async function restoreTicks(ticks) {
  if (ticks && [null, bar.dataset.total].includes(ticks.wholeOf)) {
    const photos = await stillSelected(ticks.photos);
    // The admin may have started afresh in the meantime.
    if (photos && bar.hidden) {
      for (const photo of photos) listed.add(photo);
      whole = ticks.wholeOf !== null;
      bar.hidden = !whole && !listed.size;
    }
  }
  show();
}

/** Resolves to null if the server cannot say. */
async function stillSelected(photos) {
  const shown = new Set(tiles().map((tile) => tile.dataset.photo));
  if (photos.every((photo) => shown.has(photo))) return photos;
  const body = new URLSearchParams({ photos: photos.join() });
  for (const name of ["selection", "csrfmiddlewaretoken"]) body.set(name, field(name).value);
  return fetch(bar.dataset.stillSelected, { method: "POST", body })
    .then(async (reply) => (await reply.json()).photos.map(String))
    .catch(() => null);
}

function reset({ selecting, all = false }) {
  listed.clear();
  [whole, anchor, bar.hidden] = [all, null, !selecting];
  document.getElementById("many-problems").replaceChildren();
  show();
}

/** With `range`, every photo from the last one toggled follows that one. */
function toggle(tile, range) {
  const all = tiles();
  const ends = [range && anchor ? anchor : tile, tile].map((end) => all.indexOf(end));
  const ticked = range && anchor ? isTicked(anchor) : !isTicked(tile);
  for (const { dataset } of all.slice(Math.min(...ends), Math.max(...ends) + 1)) {
    if (ticked === whole) listed.delete(dataset.photo);
    else listed.add(dataset.photo);
  }
  anchor = tile;
  bar.hidden = false;
  show();
}

function inCorner(event, tile) {
  const { left, top } = tile.getBoundingClientRect();
  return event.pointerType === "mouse" && event.clientX - left < CORNER && event.clientY - top < CORNER;
}

/** The tile before or after it, or the nearest in the row above or below. */
function beside(tile, key) {
  const all = tiles();
  const place = all.indexOf(tile);
  if (key === "ArrowLeft" || key === "ArrowRight") return all[place + (key === "ArrowLeft" ? -1 : 1)];
  const onward = key === "ArrowUp" ? all.slice(0, place).reverse() : all.slice(place + 1);
  const top = onward.find((other) => other.offsetTop !== tile.offsetTop)?.offsetTop;
  const apart = (other) => Math.abs(other.offsetLeft + other.offsetWidth / 2 - tile.offsetLeft - tile.offsetWidth / 2);
  return onward.filter((other) => other.offsetTop === top).sort((a, b) => apart(a) - apart(b))[0];
}

function onKey(event) {
  if (event.target.matches("input, textarea, select") || document.querySelector("dialog[open], .menu[open]")) return;
  const tile = tileAt(event);
  if (event.key === "a" && (event.ctrlKey || event.metaKey) && (tile || !bar.hidden)) {
    reset({ selecting: true, all: true });
  } else if (event.key === "Escape" && !bar.hidden) {
    reset({ selecting: false });
  } else if (tile && event.key === " ") {
    toggle(tile, event.shiftKey);
  } else if (tile && event.key === "e" && !bar.hidden) {
    bar.querySelector("summary").focus();
  } else if (tile && event.key.startsWith("Arrow") && !bar.hidden && !event.altKey) {
    const next = beside(tile, event.key);
    next?.focus();
    if (next && event.shiftKey) {
      if (!isTicked(tile)) toggle(tile, false);
      anchor = tile;
      toggle(next, true);
    }
  } else {
    return;
  }
  event.preventDefault();
}

function watchLongPresses() {
  let timer;
  let pressed = false;
  results.addEventListener("pointerdown", (event) => {
    const tile = tileAt(event);
    pressed = false;
    if (!tile || event.pointerType === "mouse") return;
    timer = setTimeout(() => {
      pressed = true;
      toggle(tile, !bar.hidden);
    }, LONG_PRESS);
  });
  for (const type of ["pointerup", "pointercancel"]) results.addEventListener(type, () => clearTimeout(timer));
  results.addEventListener("contextmenu", (event) => (pressed || event.pointerType === "touch") && event.preventDefault());
  // Lifting the finger would otherwise click the tile, and untick it again.
  results.addEventListener("touchend", (event) => pressed && event.cancelable && event.preventDefault());
}

results.classList.add("selectable");
start.disabled = false;
start.addEventListener("click", () => {
  reset({ selecting: bar.hidden });
  if (!bar.hidden) tiles().find((tile) => tile.getBoundingClientRect().top >= 0)?.focus({ preventScroll: true });
});
bar.querySelector("[data-act=leave]").addEventListener("click", () => reset({ selecting: false }));
bar.querySelector("[data-act=all]").addEventListener("click", () => reset({ selecting: true, all: true }));
for (const menu of bar.querySelectorAll(".menu")) {
  menu.addEventListener("toggle", () => menu.open && menu.querySelector("input[type=text]")?.focus());
}
results.addEventListener("click", (event) => {
  const tile = tileAt(event);
  if (!tile || (bar.hidden && !event.shiftKey && !inCorner(event, tile))) return;
  event.preventDefault();
  event.stopPropagation();
  toggle(tile, event.shiftKey);
});
// Before the page's other listeners, one of which closes a menu on Escape.
document.addEventListener("keydown", onKey, { capture: true });
new MutationObserver(show).observe(results, { childList: true });
watchLongPresses();

await restoreTicks(history.state?.ticks);
