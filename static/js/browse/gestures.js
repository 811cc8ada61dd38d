// Arrow keys and swipes press the previous and next controls of the photo inside `root`.

const SWIPE = 50;

export function steer(root, isActive = () => true) {
  const press = (control) => root.querySelector(`.control.${control}:not([hidden])`)?.click();

  document.addEventListener("keydown", (event) => {
    const typing = event.target.matches("input, textarea, select");
    if (!isActive() || typing || event.altKey || event.ctrlKey || event.metaKey) return;
    const control = { ArrowLeft: "previous", ArrowRight: "following", Escape: "close", i: "details" }[event.key];
    if (!control) return;
    event.preventDefault();
    press(control);
  });

  let start = null;
  root.addEventListener("pointerdown", (event) => {
    // A second finger is a pinch, and on a zoomed page one finger pans.
    start = event.isPrimary && event.target.closest(".stage") && visualViewport.scale <= 1 ? event : null;
  });
  root.addEventListener("pointerup", (event) => {
    if (!start) return;
    const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    start = null;
    if (Math.abs(across) > Math.max(SWIPE, Math.abs(down))) press(across < 0 ? "following" : "previous");
  });
}
