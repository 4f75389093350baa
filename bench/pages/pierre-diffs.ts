import { CodeView, parsePatchFiles } from "@pierre/diffs";

import { readInput, root } from "./page.js";

// CodeView is its virtualised list of files, and needs a box that scrolls.
root.style.cssText = "height: 100vh; overflow: auto";
// Of its highlighters, this one gives the earliest coloured frame.
const view = new CodeView({ diffStyle: "unified", theme: "pierre-light", preferredHighlighter: "highlights" });
view.setup(root);
const files = parsePatchFiles(readInput() as string).flatMap((patch) => patch.files);
view.setItems(files.map((fileDiff) => ({ id: fileDiff.name, type: "diff", fileDiff })));
