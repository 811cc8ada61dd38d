// Each choice loads a page. The focus goes on from the value that was chosen, or else from the photos.

const named = (link) => [link.closest(".panel")?.getAttribute("aria-labelledby"), link.closest(".value")?.querySelector(".label").textContent];

function remember({ target }) {
  const choice = target.closest(".selection :is(a:not(.tile, .skip), form:not(#panels) button)");
  if (choice) sessionStorage.choice = JSON.stringify(named(choice));
}

export function restoreFocus() {
  const stored = sessionStorage.choice;
  sessionStorage.removeItem("choice");
  document.addEventListener("click", remember);
  if (!stored || location.hash) return;
  const [panel, label] = JSON.parse(stored);
  const same = [...document.querySelectorAll(".value > a:not(.exclude)")].find((link) => `${named(link)}` === `${[panel, label]}`);
  // On a phone the panels are in a closed drawer, where nothing can take the focus.
  const candidates = [same, panel && document.getElementById(panel), document.getElementById("selection")];
  candidates.find((each) => each?.checkVisibility())?.focus({ preventScroll: true });
}
