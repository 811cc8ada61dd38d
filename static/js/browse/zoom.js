// Shows a photo at its full size, around the point that was clicked. The browser's own scrolling pans it.

const DRAG = 6;
const LEAST_ZOOM = 2;
let pressed = null;

const zoomLink = () => document.querySelector(":is(.lightbox[open], .photo-page) .zoom");
const zoomed = () => document.querySelector(".zoomed");

/** `point` is in the window, and stays under the pointer. */
function zoomIn(link, point) {
  const stage = link.closest(".stage");
  const shown = [...stage.querySelectorAll("img")].findLast((picture) => picture.naturalWidth);
  if (!shown) return;
  const frame = stage.getBoundingClientRect();
  const [width, height] = [Number(link.dataset.width), Number(link.dataset.height)];
  const fitted = Math.min(frame.width / width, frame.height / height);
  const scale = Math.max(1 / devicePixelRatio, LEAST_ZOOM * fitted);

  const view = Object.assign(document.createElement("div"), { className: "zoomed", tabIndex: 0, role: "group" });
  view.ariaLabel = link.ariaLabel;
  // What is already loaded stands in until the full size comes.
  for (const src of [shown.src, link.href]) {
    const picture = Object.assign(new Image(), { src, alt: "", draggable: false });
    Object.assign(picture.style, { width: `${width * scale}px`, height: `${height * scale}px` });
    view.append(picture);
  }
  stage.append(view);
  const [x, y] = point ? [point.clientX - frame.left, point.clientY - frame.top] : [frame.width / 2, frame.height / 2];
  view.scrollLeft = ((x - frame.width / 2) / fitted + width / 2) * scale - x;
  view.scrollTop = ((y - frame.height / 2) / fitted + height / 2) * scale - y;
  view.focus({ preventScroll: true });
}

function toggle(point) {
  const link = zoomLink();
  if (!link) return;
  if (!zoomed()) return zoomIn(link, point);
  zoomed().remove();
  link.focus({ preventScroll: true });
}

/** While zoomed, keys and swipes must not reach the viewer, which would turn to another photo. */
function first(type, listener) {
  document.addEventListener(type, listener, { capture: true });
}

first("keydown", (event) => {
  if (event.target.matches("input, textarea, select") || event.altKey || event.ctrlKey || event.metaKey) return;
  if (zoomed() && event.key.startsWith("Arrow")) event.stopPropagation();
  if ((event.key === "z" && zoomLink()) || (event.key === "Escape" && zoomed())) {
    event.preventDefault();
    event.stopPropagation();
    toggle();
  }
});

first("pointerdown", (event) => {
  pressed = event;
  if (event.target.closest(".zoomed")) event.stopPropagation();
});

first("pointermove", (event) => {
  if (event.pointerType === "mouse" && event.buttons === 1 && pressed?.target.matches(".zoomed img")) {
    zoomed()?.scrollBy(-event.movementX, -event.movementY);
  }
});

first("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (event.target.closest(".zoom")) {
    event.preventDefault();
    return toggle();
  }
  const dragged = pressed && Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) > DRAG;
  // The second click of a double click would undo the first.
  if (event.target.matches(".stage img") && !dragged && event.detail === 1) toggle(event);
});
