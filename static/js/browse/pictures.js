// A picture that cannot be loaded is taken away, which uncovers the tidy card beneath it.
// One that only stands in for a thumbnail is replaced when that has been made.

const PICTURES = ":is(.tile, .cover, .stage, .cluster) img";

document.addEventListener("error", ({ target }) => target.matches?.(PICTURES) && target.remove(), { capture: true });

// Some fail before this script runs.
for (const picture of document.querySelectorAll(PICTURES)) {
  if (picture.complete && picture.currentSrc && !picture.naturalWidth) picture.remove();
}

async function sharpen(address) {
  const pictures = [...document.images].filter(({ src }) => src === address);
  if (!pictures.length) return;
  const final = new Image();
  final.src = `${address}&final`;
  await final.decode();
  for (const picture of pictures) picture.src = final.src;
}

// Two at a time, which leaves the browser's other connections to the pictures that do not show at all yet.
const lanes = [Promise.resolve(), Promise.resolve()];

// `Server-Timing` is the one header of a picture that a script can read.
new PerformanceObserver((loaded) => {
  for (const { name, serverTiming } of loaded.getEntries()) {
    if (!serverTiming?.some((mark) => mark.name === "stand-in")) continue;
    // If it fails, the stand-in stays.
    lanes.push(lanes.shift().then(() => sharpen(name)).catch(() => {}));
  }
}).observe({ type: "resource", buffered: true });
