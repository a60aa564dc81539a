import { api, call } from "../net/api.js";
import { session } from "../net/session.js";
import { confirm } from "../ui/dialog.js";
import { h, setTitle } from "../ui/dom.js";
import { field, form } from "../ui/form.js";
import { complain, toast } from "../ui/notify.js";
import { go, href } from "../ui/route.js";

/** @param {string} label @param {string} name @param {boolean} fresh */
const password = (label, name, fresh) =>
  field(
    label,
    h("input", {
      type: "password",
      name,
      required: true,
      minlength: fresh && 8,
      maxlength: 256,
      autocomplete: fresh ? "new-password" : "current-password",
    }),
  );

/** @type {SlowView} */
export async function view() {
  // Logging in to a private server takes its key, and this brings up the page that asks for it.
  if (!session.player) await call("games?limit=1");
  setTitle("Account");
  const { player } = session;
  return h(
    "div.page.medium",
    {},
    h(
      "header.row.apart",
      {},
      h("h1", {}, player ? h("bdi", {}, player.name) : "Welcome"),
      player?.id &&
        h(
          "div.row",
          {},
          h("a.button", { href: href({ player: player.id }) }, "Your profile"),
          h("button", { onclick: () => logOut().catch(complain) }, "Log out"),
        ),
    ),
    player?.guest === false
      ? h("div.columns", {}, changePassword())
      : [
          h(
            "p.lead",
            {},
            "Guests can play at once. Register to keep your name, play rated games, and play from other devices.",
          ),
          h(
            "div.columns",
            {},
            credentials(
              "Log in",
              "tokens",
              player ? "Your games as a guest stay behind." : "For a name you have registered.",
            ),
            credentials(
              "Register",
              "players",
              player ? "You keep the games you have played." : "No email address is needed.",
            ),
          ),
        ],
  );
}

/** @param {string} title @param {"tokens" | "players"} path @param {string} note */
function credentials(title, path, note) {
  const fresh = path === "players";
  const value = fresh && session.player?.name;
  const el = form(
    "card stack",
    async ({ name, password }) => {
      session.set(await api(path, "POST", { name: name.trim(), password }));
      go({});
    },
    h("h2", {}, title),
    h("p.muted", {}, note),
    field(
      "Name",
      h("input", { name: "name", required: true, maxlength: 32, autocomplete: "username", value }),
    ),
    password(fresh ? "Password (8 characters or more)" : "Password", "password", fresh),
    h("button.primary", {}, title),
  );
  el.setAttribute("aria-label", title);
  return el;
}

function changePassword() {
  const el = form(
    "card stack",
    async (values) => {
      await call("password", "PUT", values);
      el.reset();
      toast("Password changed. Your other devices are logged out.");
    },
    h("h2", {}, "Change password"),
    password("Current password", "password", false),
    password("New password", "new_password", true),
    h("button.primary", {}, "Change password"),
  );
  return el;
}

async function logOut() {
  const warning = "A guest cannot log in again, so you would lose your seats. Register first to keep them.";
  if (session.player?.guest && !(await confirm("Log out?", warning, "Log out"))) return;
  await call("tokens/current", "DELETE");
  session.set(null);
  go({});
}
