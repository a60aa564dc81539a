// A view's URL is its fragment, written like a query: #game=K7Q2M9XD&ply=4. Unlike in a query, `+` is a plus.

/** @typedef {Record<string, string> | URLSearchParams} Route */

/** @param {string} text A fragment, or a whole link. */
export const parseRoute = (text) =>
  new URLSearchParams(text.slice(text.indexOf("#") + 1).replaceAll("+", "%2B"));

/** The route of a link that a player has pasted, if it is one. @param {string} text */
export function parseLink(text) {
  if (/#.*=/.test(text)) return parseRoute(text);
  const [, game, query] = /\/g\/([\w-]+)\/?(?:\?(.*))?$/.exec(text) ?? [];
  return game ? parseRoute(`#game=${game}${query ? `&${query}` : ""}`) : undefined;
}

/** A whole link to a game. Chats preview one that has no fragment. @param {Record<string, string>} route */
export function gameLink(route) {
  const { game, ply, ...rest } = route;
  const link = Object.keys(rest).length ? href(route) : `g/${game}${ply ? `?ply=${ply}` : ""}`;
  return new URL(link, location.href).href;
}

/** A whole link to a view. @param {Route} route */
export const pageLink = (route) => new URL(href(route), location.href).href;

export const currentRoute = () => parseRoute(location.hash);

/** @param {Route} route */
export function href(route) {
  const query = String(new URLSearchParams(route));
  return `#${query
    .replace(/=(?=&|$)/g, "")
    .replaceAll("%2C", ",")
    .replaceAll("+", "%20")}`;
}

/** @param {Route} route */
export function go(route) {
  location.hash = href(route);
}

/** Changes the URL without showing it anew or adding a step to Back. @param {Route} route */
export function replace(route) {
  history.replaceState(history.state, "", href(route));
}

/** Shows the current view anew. */
export function refresh() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** The link to the account page, which leads back here after a login. */
export function accountHref() {
  const here = currentRoute();
  if (here.has("account")) return href(here);
  here.delete("key");
  return href({ account: "", ...(here.size > 0 && { next: href(here).slice(1) }) });
}
