// All that widgets need in the browser. line.py loads it.

import "./contents.js";
import "./copy.js";
import "./diagram.js";
import "./files.js";
import "./futures.js";
import "./film.js";
import "./graph.js";
import "./hand_in.js";
import "./in_view.js";
import "./overlay.js";
import "./panel.js";
import "./progress.js";
import "./way.js";
import "./undo.js";
// After undo.js, which stops a double tap before it is noted.
import "./sending.js";

export { default } from "./page.js";
