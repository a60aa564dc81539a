import { t, tOf } from "../i18n/study.js";
import { h } from "../ui/dom.js";
import "./style.js";

/** Links between the pages for study. @param {"puzzles" | "analysis" | "swap"} current */
export const studyTabs = (current) =>
  h(
    "nav.segments",
    { "aria-label": t("nav.puzzles") },
    ["puzzles", "analysis", "swap"].map((name) =>
      h("a", { href: `#${name}`, "aria-current": name === current && "page" }, tOf("studyPage", name)),
    ),
  );
