import { t } from "../i18n/translate.js";
import { h } from "./dom.js";
import { href } from "./route.js";
import { KINDS } from "./words.js";

/**
 * Links to the pages of a view.
 * @param {string} label @param {Record<string, string>} options Labels by value. @param {string} current
 * @param {(value: string) => Record<string, string>} routeOf
 */
export const tabs = (label, options, current, routeOf) =>
  h(
    "nav.segments",
    { "aria-label": label },
    Object.entries(options).map(([value, name]) =>
      h("a", { href: href(routeOf(value)), "aria-current": value === current && "page" }, name),
    ),
  );

/** Links to a view's page for each game. @param {string} view @param {string} current */
export const kindTabs = (view, current) =>
  tabs(t("common.game"), KINDS, current, (kind) => ({ [view]: kind }));
