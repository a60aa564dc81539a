// Starts Swagger UI on the page at docs/. It borrows the web client's token or key, as a private server
// shows even its description only to those who have one.

addEventListener("load", () => {
  const root = new URL("..", location.href);
  /** @param {string} name */
  const recall = (name) => JSON.parse(localStorage.getItem(`hexhall:${root.pathname}:${name}`) ?? "null");
  const bearer = recall("session")?.token ?? recall("key");
  const start = Reflect.get(window, "SwaggerUIBundle");
  start({
    url: new URL("api/v1/openapi.json", root).href,
    dom_id: "#swagger-ui",
    validatorUrl: null,
    /** @param {{url: string, headers: Record<string, string>}} request */
    requestInterceptor(request) {
      if (bearer && request.url.startsWith(root.href)) request.headers.Authorization ??= `Bearer ${bearer}`;
      return request;
    },
  });
});
