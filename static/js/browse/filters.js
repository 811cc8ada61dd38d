// The filter panels keep their state in the address, and their scroll position from one selection to the next.

const filters = document.getElementById("filters");

filters?.addEventListener("htmx:afterOnLoad", ({ detail: { xhr } }) => {
  const address = xhr.getResponseHeader("Content-Location");
  if (!address) return;
  const shown = new URL(address + location.hash, location);
  const mapPosition = new URLSearchParams(location.search).get("at");
  if (mapPosition) shown.searchParams.set("at", mapPosition);
  history.replaceState(history.state, "", shown);
});

// "More" gives way to a search field, or goes when there is no more; either way the focus must not be lost.
filters?.addEventListener("htmx:afterSettle", ({ detail: { requestConfig } }) => {
  const pressed = requestConfig?.triggeringEvent?.submitter?.id;
  if (!pressed || document.getElementById(pressed)) return;
  document.getElementById(pressed.replace(/-more$/, ""))?.focus({ preventScroll: true });
});

// The panel that was used stays where it was on the screen, however those above it change.
filters?.addEventListener("click", ({ target }) => {
  const panel = target.closest("a") && target.closest(".panel");
  if (!panel || !filters.scrollTop) return;
  sessionStorage.panel = JSON.stringify([panel.getAttribute("aria-labelledby"), panel.offsetTop - filters.scrollTop]);
});

if (filters && sessionStorage.panel) {
  const [heading, offset] = JSON.parse(sessionStorage.panel);
  const panel = document.getElementById(heading)?.closest(".panel");
  if (panel) filters.scrollTop = panel.offsetTop - Math.max(offset, 0);
}
sessionStorage.removeItem("panel");
