// The search box's suggestions: a combobox whose options are links. "/" goes to it from anywhere.

const input = document.getElementById("search");
const list = document.getElementById("suggestions");
const PAUSE = 90;
let request, timer;

const options = () => [...list.querySelectorAll("[role=option]")];
const active = () => (list.hidden ? null : list.querySelector("[aria-selected=true]"));

function show(shown) {
  list.hidden = !(shown && options().length);
  input.ariaExpanded = !list.hidden;
  activate(null);
}

function activate(chosen) {
  for (const option of options()) option.ariaSelected = option === chosen;
  if (chosen) input.setAttribute("aria-activedescendant", chosen.id);
  else input.removeAttribute("aria-activedescendant");
  chosen?.scrollIntoView({ block: "nearest" });
}

async function suggest() {
  request = new AbortController();
  const address = new URL(input.dataset.suggestions, location);
  address.searchParams.set("typed", input.value);
  try {
    const reply = await fetch(address, { signal: request.signal, headers: { "HX-Request": "true" } });
    list.innerHTML = reply.ok ? await reply.text() : "";
  } catch {
    return; // Overtaken by more typing, or offline. Enter still searches.
  }
  options().forEach((option, number) => Object.assign(option, { id: `suggestion-${number}`, tabIndex: -1 }));
  show(document.activeElement === input);
}

function onKey(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    const cycle = [null, ...options()];
    const next = cycle.at((cycle.indexOf(active()) + step) % cycle.length);
    show(true);
    activate(next);
  } else if (event.key === "Enter" && active()) {
    active().click();
  } else if (event.key === "Enter" && !input.value.trim()) {
    show(false); // There is nothing to search for, and the filters stay.
  } else if (event.key === "Escape" && !list.hidden) {
    show(false);
  } else {
    return;
  }
  event.preventDefault();
}

if (input) {
  input.addEventListener("input", () => {
    request?.abort();
    activate(null);
    clearTimeout(timer);
    timer = setTimeout(suggest, PAUSE);
  });
  input.addEventListener("keydown", onKey);
  input.addEventListener("focus", () => show(true));
  input.addEventListener("blur", () => show(false));
  // Pressing an option must not take the focus from the box, which would hide the option before its click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input, textarea, select")) return;
    event.preventDefault();
    input.focus();
  });
}
