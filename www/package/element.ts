// "askpanel/element": defines <ask-panel>, where there is a document.

import { defineElement } from "./define.js";

export type * from "./element-types.js";

if (typeof customElements !== "undefined") defineElement();
