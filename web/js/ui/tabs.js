import { t } from "../i18n/translate.js";
import { h } from "./dom.js";
import { href } from "./route.js";
import { KINDS } from "./words.js";

/** Links to a view's page for each game. @param {string} view @param {string} current */
export const kindTabs = (view, current) =>
  h(
    "nav.segments",
    { "aria-label": t("common.game") },
    Object.entries(KINDS).map(([kind, name]) =>
      h("a", { href: href({ [view]: kind }), "aria-current": kind === current && "page" }, name),
    ),
  );
