// The visitor's pages. Each part adds to markup that works without it.

import "./pictures.js";
import "./timeline.js";
import "./photo-page.js";
import "./zoom.js";
import { restorePlace } from "./endless.js";
import { restoreFocus } from "./focus.js";
import { openAddressed } from "./lightbox.js";

restoreFocus();
await restorePlace();
openAddressed();
