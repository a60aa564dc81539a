import { api } from "./api.js";
import { connection } from "./connection.js";
import { inbox } from "./inbox.js";
import { session } from "./session.js";

/** The viewer's role, which decides only what is shown: the server checks every act. Fires `change`. */
class Staff extends EventTarget {
  /** @type {{ token?: string, role: Api.Role | null }} */
  #known = { role: null };

  start() {
    const load = () => session.player?.guest === false && this.load().catch(() => {});
    connection.listen((message) => message.type === "welcome" && load());
    inbox.listen(({ kind }) => kind === "account" && load());
  }

  get role() {
    return this.#known.token === session.token ? this.#known.role : null;
  }

  async load() {
    const { token } = session;
    const role = token ? /** @type {Api.Me} */ (await api("me")).role : null;
    if (token !== session.token || role === this.role) return;
    this.#known = { token, role };
    this.dispatchEvent(new Event("change"));
  }
}

export const staff = new Staff();
