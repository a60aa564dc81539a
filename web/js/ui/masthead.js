// What every view shares: who is playing, the theme, sound, and the state of the connection.

import { link } from "../net/link.js";
import { session } from "../net/session.js";
import { recall, remember } from "../net/storage.js";
import { byId, fill, h, redraw } from "./dom.js";
import { iconButton } from "./icons.js";

export function mountMasthead() {
  const root = document.documentElement;
  const flipTheme = () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const next = (root.dataset.theme || system) === "dark" ? "light" : "dark";
    remember("theme", next === system ? "" : next);
    draw();
  };
  const sound = h("span");
  const who = h("a.who", { href: "#account" });
  const draw = () => {
    root.dataset.theme = recall("theme", "");
    const muted = recall("muted", false);
    const flipSound = () => {
      remember("muted", !muted);
      draw();
      sound.querySelector("button")?.focus();
    };
    redraw(sound, muted, () => iconButton(muted ? "muted" : "sound", muted ? "Unmute" : "Mute", flipSound));
    who.textContent = session.player?.name ?? "Log in";
  };
  fill(byId("tools"), sound, iconButton("theme", "Switch between light and dark", flipTheme), who);
  session.addEventListener("change", draw);
  draw();

  const status = byId("link");
  link.addEventListener("down", () => redraw(status, false, () => "Connection lost. Reconnecting…"));
  link.addEventListener("ready", () => redraw(status, true, () => null));
}
