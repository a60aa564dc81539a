// Importing this loads the pages' style sheet, which a first load does without.

import { h } from "../ui/dom.js";

await new Promise((onload, onerror) => {
  document.head.append(h("link", { rel: "stylesheet", href: "css/study.css", onload, onerror }));
});
