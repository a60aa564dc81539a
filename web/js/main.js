// Starts the client.

import { language, t } from "./i18n/translate.js";
import { connection } from "./net/connection.js";
import { inbox } from "./net/inbox.js";
import { session } from "./net/session.js";
import { staff } from "./net/staff.js";
import { storage } from "./net/storage.js";
import { sendMove, unsentMoves } from "./net/unsent-moves.js";
import { startRouter, viewName } from "./router.js";
import { guardDoublePresses } from "./ui/double-press.js";
import { mountGameAlerts } from "./ui/game-alerts.js";
import { mountHeader } from "./ui/header.js";
import { showError, toast } from "./ui/notify.js";

document.documentElement.lang = language;
guardDoublePresses();
mountGameAlerts();
session.addEventListener("replaced", () => {
  if (session.banned) return;
  toast(session.player ? t("account.switched", { name: session.player.name }) : t("account.loggedOut"));
});
inbox.start();
staff.start();
connection.start();
for (const request of unsentMoves()) sendMove(request).catch(showError);
startRouter(mountHeader(viewName));

const pushedIn = storage.get("push", /** @type {PushSetting} */ ({})).language ?? language;
if (pushedIn !== language) import("./inbox/push.js").then((push) => push.storeWords()).catch(console.warn);
