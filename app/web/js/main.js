// Opens the screen that the address names.

import { ROOT } from "./api.js";
import { openHow } from "./guide/how.js";
import { openRules } from "./guide/rules.js";
import { homeScreen } from "./home/home.js";
import { pathOf, tableIn } from "./invite.js";
import { loadLanguage } from "./language.js";
import { expiredScreen, roomScreen } from "./room/screen.js";
import { show } from "./shell.js";

/** @param {boolean} expired Whether the server has already said that there is no such table. */
function route(expired) {
  const id = tableIn(location.pathname);
  // What is copied from the address bar is then a clean link.
  if (id) history.replaceState(null, "", new URL(pathOf(id), ROOT));
  if (location.pathname === ROOT.pathname) show(homeScreen);
  else show(() => (id && !expired ? roomScreen(id) : expiredScreen(id)));
  if (location.hash === "#rules") openRules();
  if (location.hash === "#how") openHow();
}

await loadLanguage();
addEventListener("popstate", () => route(false));
route(document.body.dataset.refusal === "room_not_found");
