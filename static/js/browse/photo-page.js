// A photo's own page answers to the same keys and swipes as the lightbox.

import { steer } from "./gestures.js";

const viewer = document.querySelector(".photo-page > .viewer");
if (viewer) steer(viewer);
