// A picture that cannot be loaded is taken away, which uncovers the tidy card beneath it.

const PICTURES = ":is(.tile, .cover, .stage, .cluster) img";

document.addEventListener("error", ({ target }) => target.matches?.(PICTURES) && target.remove(), { capture: true });

// Some fail before this script runs.
for (const picture of document.querySelectorAll(PICTURES)) {
  if (picture.complete && picture.currentSrc && !picture.naturalWidth) picture.remove();
}
