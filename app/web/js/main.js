// Opens the screen that the address names.

import { ROOT } from "./api.js";
import { openHow } from "./guide/how.js";
import { openRules } from "./guide/rules.js";
import { homeScreen } from "./home/home.js";
import { pathOf, TO_WATCH, tableIn } from "./invite.js";
import { adoptToken } from "./memory.js";
import { expiredScreen, lostScreen, roomScreen } from "./room/screen.js";
import { show } from "./shell.js";
import { start } from "./start.js";

/** @param {DOMStringMap} [served] What the server made of the address, when it is the one that it was asked for. */
function route({ table, refusal } = {}) {
  const id = table || tableIn(location.pathname);
  const { hash } = location;
  const token = /^#seat=([\w-]+)/.exec(hash)?.[1];
  if (id && token) adoptToken(id, token);
  // The address bar then holds a clean link with no token, and a reload does not open a closed sheet again.
  history.replaceState(null, "", id ? new URL(pathOf(id), ROOT) : location.pathname);
  if (location.pathname === ROOT.pathname) show(homeScreen);
  else if (refusal === "not_found") show(lostScreen);
  else show(() => (id && refusal !== "room_not_found" ? roomScreen(id, hash === TO_WATCH) : expiredScreen(id)));
  if (hash === "#rules") openRules();
  if (hash === "#how") openHow();
}

start(route);
