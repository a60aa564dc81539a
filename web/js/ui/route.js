// A view's URL is its fragment, written like a query: #game=K7Q2M9XD&ply=4.

export const params = () => new URLSearchParams(location.hash.slice(1));

/** @param {Record<string, string> | URLSearchParams} route */
export function href(route) {
  return `#${String(new URLSearchParams(route))
    .replace(/=(?=&|$)/g, "")
    .replaceAll("%2C", ",")}`;
}

/** @param {Record<string, string> | URLSearchParams} route */
export function go(route) {
  location.hash = href(route);
}

/** Changes the URL without showing it anew or adding a step to Back. @param {Record<string, string> | URLSearchParams} route */
export function replace(route) {
  history.replaceState(null, "", href(route));
}

/** Shows the current view anew. */
export function refresh() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}
