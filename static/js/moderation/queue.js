// The queue's keyboard flow. The next card shows at once, while the answers are sent in order behind it.

import { toast } from "../browse/site.js";
import { declaring, shortcut } from "./keys.js";
import "./picker.js";

// A card that comes back unbidden ignores keys for this long, since they were meant for another.
const REACTION_MS = 700;

const hand = document.getElementById("hand");
const outcome = document.getElementById("outcome");
const unsent = new Set();
let sending = Promise.resolve();
let waiting = 0;
let deafUntil = 0;

function inTurn(step) {
  waiting += 1;
  hand.ariaBusy = true;
  sending = sending.then(step).finally(() => {
    waiting -= 1;
    hand.ariaBusy = waiting > 0;
  });
}

function showTop() {
  hand.firstElementChild?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

// Returns whether a question came back to the top of the hand.
async function send(url, body) {
  for (const card of [...hand.children, ...unsent]) body.append("held", card.dataset.term);
  body.set("wanted", Math.max(0, hand.dataset.size - hand.children.length));
  body.set("run", hand.lastElementChild?.dataset.kind ?? "");
  const response = await fetch(url, { method: "POST", body: new URLSearchParams(body) }).catch(() => {
    throw new Error("The site cannot be reached.");
  });
  if (response.redirected) return location.reload();
  const reply = new DOMParser().parseFromString(await response.text(), "text/html");
  const said = reply.getElementById("said")?.textContent.trim();
  if (!response.ok) throw new Error(said || `That did not work (error ${response.status}).`);
  if (said) toast(said);
  outcome.replaceChildren(...reply.getElementById("outcome").children);
  return takeCards(reply.getElementById("hand"));
}

function takeCards(dealt) {
  const top = hand.firstElementChild;
  const returned = "returned" in dealt.dataset;
  if (returned) {
    const card = dealt.firstElementChild;
    [...hand.children].find((held) => held.dataset.term === card.dataset.term)?.remove();
    hand.prepend(card);
  }
  hand.append(...dealt.children);
  htmx.process(hand);
  if (hand.firstElementChild !== top) showTop();
  return returned;
}

function answer(form, button) {
  const card = form.closest("article");
  const url = button.getAttribute("formaction") ?? form.getAttribute("action");
  const body = new FormData(form, button);
  unsent.add(card);
  card.remove();
  showTop();
  inTurn(async () => {
    unsent.delete(card);
    const cameBack = await send(url, body).catch((error) => {
      toast(`${error.message} Your answer was not saved.`);
      hand.prepend(card);
      showTop();
      return true;
    });
    if (cameBack) deafUntil = performance.now() + REACTION_MS;
  });
}

// The form is looked up only when the answers before it have been saved, so that it names the last of them.
function undo() {
  inTurn(async () => {
    const form = outcome.querySelector("[data-step=back]");
    if (form) await send(form.getAttribute("action"), new FormData(form)).catch((error) => toast(error.message));
  });
}

document.addEventListener("submit", (event) => {
  const { step } = event.target.dataset;
  if (!step) return;
  event.preventDefault();
  if (step === "back") undo();
  else answer(event.target, event.submitter);
});

document.addEventListener("keydown", (event) => {
  const key = shortcut(event);
  if (!key || event.target.closest(".picker[open]") || performance.now() < deafUntil) return;
  const target = declaring(key, hand.firstElementChild);
  if (target) target.click();
  else if (key === "u" || key === "z") undo();
  else return;
  event.preventDefault();
});

// Leaving by a link waits for the answers; leaving any other way asks first.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([target])");
  if (!link || !waiting || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  sending.then(() => location.assign(link.href));
});
addEventListener("beforeunload", (event) => waiting && event.preventDefault());

showTop();
