// The visitor's pages. Each part adds to markup that works without it.

import "./pictures.js";
import "./timeline.js";
import "./photo-page.js";
import { restorePlace } from "./endless.js";
import { followAddress } from "./lightbox.js";

await restorePlace();
followAddress();
