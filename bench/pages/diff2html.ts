import "diff2html/bundles/css/diff2html.min.css";
import "highlight.js/styles/github.css";

import { Diff2HtmlUI } from "diff2html/lib-esm/ui/js/diff2html-ui-base.js";
import hljs from "highlight.js/lib/core";
import typescript from "highlight.js/lib/languages/typescript";

import { readInput, root } from "./page.js";

// Its lightest build, with the one grammar that is needed.
hljs.registerLanguage("typescript", typescript);
// The list of files would push the code off the screen.
new Diff2HtmlUI(root, readInput() as string, { drawFileList: false }, hljs).draw();
