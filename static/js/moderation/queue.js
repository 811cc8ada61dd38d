// The queue's keyboard flow. The next card shows at once, while the answers are sent in order behind it.

import { toast } from "../browse/site.js";
import { declaring, shortcut, walkTicks } from "./keys.js";
import "./picker.js";

// A card that comes back unbidden ignores keys for this long, since they were meant for another.
const REACTION_MS = 700;
const DOUBLE_CLICK_MS = 600;

const hand = document.getElementById("hand");
const outcome = document.getElementById("outcome");
const signedOut = document.getElementById("signed-out");
const troubles = document.getElementById("toast").dataset;
const unsent = new Set();
let sending = Promise.resolve();
let waiting = 0;
let deafUntil = 0;
let submittedAt = -Infinity;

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
    throw new Error(troubles.unreachable);
  });
  const reply = new DOMParser().parseFromString(await response.text(), "text/html");
  const said = reply.getElementById("said")?.textContent.trim();
  // Signing in anew elsewhere changes the token that forms carry, which gives a 403.
  signedOut.hidden = !response.redirected && (response.status !== 403 || Boolean(said));
  if (!signedOut.hidden) throw new Error("");
  if (!response.ok) throw new Error(said || `${troubles.failed} (${response.status})`);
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
      toast(`${error.message} ${hand.dataset.unsaved}`);
      // An undo now would be meant for this answer, and would hit the one before.
      outcome.replaceChildren();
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
    if (!form) return toast(hand.dataset.nothingToUndo);
    await send(form.getAttribute("action"), new FormData(form)).catch((error) => toast(error.message));
  });
}

// The second click of a double click would land on the next card, which no one has read yet.
document.addEventListener(
  "click",
  (event) => {
    const hasty = event.detail > 1 && performance.now() < submittedAt + DOUBLE_CLICK_MS;
    if (hasty && event.target.closest("#hand, #outcome")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

document.addEventListener("submit", (event) => {
  const { step } = event.target.dataset;
  if (!step) return;
  event.preventDefault();
  submittedAt = performance.now();
  if (step === "back") undo();
  else answer(event.target, event.submitter);
});

document.addEventListener("keydown", (event) => {
  const key = shortcut(event);
  if (!key || event.target.closest(".picker[open]") || performance.now() < deafUntil) return;
  const target = declaring(key, hand.firstElementChild);
  const no = hand.firstElementChild?.dataset.no;
  if (target) target.click();
  else if (key === "u" || key === "z") undo();
  else if (key === "n" && no) toast(no);
  else if (!walkTicks(key, hand.firstElementChild)) return;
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
