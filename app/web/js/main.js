// Opens the screen that the address names.

import { ROOT } from "./api.js";
import { byId } from "./dom.js";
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
  const { hash } = location;
  // What is copied from the address bar is then a clean link, and a reload does not open a closed sheet again.
  history.replaceState(null, "", id ? new URL(pathOf(id), ROOT) : location.pathname);
  if (location.pathname === ROOT.pathname) show(homeScreen);
  else show(() => (id && !expired ? roomScreen(id) : expiredScreen(id)));
  if (hash === "#rules") openRules();
  if (hash === "#how") openHow();
}

// The icon's address is relative, and the browser would look for it again beside each new address.
const icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
icon.setAttribute("href", icon.href);

// Without this mark, too-old.js explains why the page is empty.
if ("timeout" in AbortSignal && "showModal" in byId("sheet") && CSS.supports("container-type: size")) {
  document.body.dataset.started = "";
  await loadLanguage();
  addEventListener("popstate", () => route(false));
  route(document.body.dataset.refusal === "room_not_found");
}
