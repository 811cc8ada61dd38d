// The timeline's bars are links. This adds dragging across them, a readout, and the arrow keys (Shift for a range).

import { photoCount } from "./site.js";

const timeline = document.querySelector(".timeline");
const bars = [...(timeline?.querySelectorAll("a") ?? [])];
const readout = timeline?.querySelector(".readout");
const counts = new Map();
let anchor = null;
let marked = null;

const middle = (bar) => {
  const { left, right } = bar.getBoundingClientRect();
  return (left + right) / 2;
};

function nearest(x) {
  const distances = bars.map((bar) => Math.abs(middle(bar) - x));
  return distances.indexOf(Math.min(...distances));
}

const range = (at) => bars.slice(Math.min(anchor ?? at, at), Math.max(anchor ?? at, at) + 1);

function addressOf(chosen) {
  const [first, last] = [chosen[0], chosen.at(-1)].map((bar) => new URL(bar.getAttribute("href"), location));
  first.searchParams.set("to", last.searchParams.get("to"));
  return first;
}

/** No sum of bars would do: a photo that has only a year is in none of them, and one with two dates is in two. */
async function photosIn(chosen) {
  if (chosen.length === 1) return Number(chosen[0].dataset.count);
  const address = timeline.dataset.count + addressOf(chosen).search;
  if (!counts.has(address)) counts.set(address, fetch(address).then((reply) => reply.json()).catch(() => null));
  return counts.get(address);
}

async function mark(at) {
  const chosen = (marked = range(at));
  for (const bar of bars) bar.classList.toggle("chosen", chosen.includes(bar));
  const count = await photosIn(chosen);
  if (marked !== chosen) return;
  const ends = [...new Set([chosen[0], chosen.at(-1)].map((bar) => bar.ariaLabel.split(":")[0].trim()))].join(" – ");
  readout.textContent = count === null ? ends : `${ends}: ${photoCount(count)}`;
  const left = middle(bars[at]) - timeline.getBoundingClientRect().left - readout.offsetWidth / 2;
  readout.style.left = `${Math.max(0, Math.min(left, timeline.offsetWidth - readout.offsetWidth))}px`;
}

function clear() {
  anchor = marked = null;
  for (const bar of bars) bar.classList.remove("chosen");
  readout.replaceChildren();
}

function choose(at) {
  const address = addressOf(range(at));
  clear();
  location.assign(address);
}

if (timeline) {
  timeline.addEventListener("pointerdown", (event) => {
    if (event.button || event.ctrlKey || event.metaKey) return;
    timeline.setPointerCapture(event.pointerId);
    anchor = nearest(event.clientX);
    mark(anchor);
  });
  timeline.addEventListener("pointermove", (event) => mark(nearest(event.clientX)));
  timeline.addEventListener("pointerup", (event) => anchor !== null && choose(nearest(event.clientX)));
  timeline.addEventListener("dragstart", (event) => event.preventDefault());
  for (const type of ["pointerleave", "pointercancel"]) timeline.addEventListener(type, clear);
  for (const [at, bar] of bars.entries()) {
    bar.addEventListener("focus", () => bar.matches(":focus-visible") && mark(at));
    bar.addEventListener("blur", ({ relatedTarget }) => timeline.contains(relatedTarget) || clear());
    bar.addEventListener("keydown", (event) => {
      const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: bars.length - 1 }[event.key];
      if (event.key !== "Enter" && !bars[next]) return;
      event.preventDefault();
      if (event.key === "Enter") return choose(at);
      anchor = event.shiftKey ? (anchor ?? at) : null;
      bars[next].focus();
    });
  }
}
