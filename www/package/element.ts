// "askpanel/element": defines <ask-panel>, where there is a document.

import { _internal } from "./index.js";

export type * from "./element-types.js";

if (typeof customElements !== "undefined") _internal.defineElement();
