// The timeline's bars are links. This adds dragging across them, a readout, and the arrow keys (Shift for a range).

import { photoCount } from "./site.js";

const timeline = document.querySelector(".timeline");
const bars = [...(timeline?.querySelectorAll("a") ?? [])];
const readout = timeline?.querySelector(".readout");
let anchor = null;

const middle = (bar) => {
  const { left, right } = bar.getBoundingClientRect();
  return (left + right) / 2;
};

function nearest(x) {
  const distances = bars.map((bar) => Math.abs(middle(bar) - x));
  return distances.indexOf(Math.min(...distances));
}

const range = (at) => bars.slice(Math.min(anchor ?? at, at), Math.max(anchor ?? at, at) + 1);

const addressOf = (bar) => new URL(bar.getAttribute("href"), location);

/** With the photos that have only a year or a month, where the bars cover all of it. */
function photosIn(chosen) {
  const [start, end] = [addressOf(chosen[0]).searchParams.get("from"), addressOf(chosen.at(-1)).searchParams.get("to")];
  const covered = [...timeline.querySelectorAll("data")].filter(({ dataset }) => start <= dataset.start && dataset.end <= end);
  return [...chosen.map((bar) => bar.dataset.count), ...covered.map((each) => each.value)].reduce((sum, count) => sum + Number(count), 0);
}

function mark(at) {
  const chosen = range(at);
  for (const bar of bars) bar.classList.toggle("chosen", chosen.includes(bar));
  const ends = new Set([chosen[0], chosen.at(-1)].map((bar) => bar.ariaLabel.split(":")[0]));
  readout.textContent = `${[...ends].join(" – ")}: ${photoCount(photosIn(chosen))}`;
  const left = middle(bars[at]) - timeline.getBoundingClientRect().left - readout.offsetWidth / 2;
  readout.style.left = `${Math.max(0, Math.min(left, timeline.offsetWidth - readout.offsetWidth))}px`;
}

function clear() {
  anchor = null;
  for (const bar of bars) bar.classList.remove("chosen");
  readout.replaceChildren();
}

function choose(at) {
  const [first, last] = [range(at)[0], range(at).at(-1)].map(addressOf);
  first.searchParams.set("to", last.searchParams.get("to"));
  clear();
  location.assign(first);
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
