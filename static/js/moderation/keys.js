// A key does what a click on the element that declares it in `aria-keyshortcuts` would.

const TYPING = "input:not([type=checkbox]), select, textarea";

export function shortcut(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.target.matches(TYPING)) return null;
  return event.key.length === 1 ? event.key.toLowerCase() : event.key;
}

export function declaring(key, root) {
  return key && root?.querySelector(`[aria-keyshortcuts~="${CSS.escape(key)}"]`);
}

// The arrows walk a grid of tick boxes. Returns whether the key was one of them.
export function walkTicks(key, root) {
  const grid = root?.querySelector(".ticks");
  if (!grid || !key?.startsWith("Arrow")) return false;
  const boxes = [...grid.querySelectorAll("[type=checkbox]")];
  const columns = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[key];
  moveFocus(boxes, boxes.includes(document.activeElement) ? step : 0);
  return true;
}

// Moves the focus along a list by `step` places, and stops at its ends.
export function moveFocus(items, step) {
  const place = items.indexOf(document.activeElement) + step;
  items[Math.max(0, Math.min(items.length - 1, place))]?.focus();
}
