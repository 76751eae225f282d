// The page of tournaments. It has a bundle of its own, so that a table's link never waits for it.

import { ROOT } from "../api.js";
import { show } from "../shell.js";
import { start } from "../start.js";
import { frontScreen } from "./front.js";
import { adoptLink } from "./keys.js";
import { clubScreen } from "./screen.js";

function route() {
  const typed = location.pathname.slice(ROOT.pathname.length + 1).replace(/%20|[^a-z0-9]/gi, "");
  const id = typed.toUpperCase();
  const link = /^#(player|organiser)=([\w-]+)/.exec(location.hash);
  const isTv = new URLSearchParams(location.search).has("tv");
  if (id && link) adoptLink(id, link[1], link[2]);
  history.replaceState(null, "", new URL(id ? `c/${id}${isTv ? "?tv" : ""}` : "c", ROOT));
  show(() => (id ? clubScreen(id, isTv) : frontScreen()));
}

start(route);
