// The first screen: play at once, make a table, or find one.

/** @import { Room } from "../protocol.js" */
/** @import { Screen } from "../shell.js" */
import { listRooms, Refusal, readRoom } from "../api.js";
import { card } from "../art/card.js";
import { duck, icon } from "../art/figures.js";
import { h } from "../dom.js";
import { frame } from "../frame.js";
import { openHow } from "../guide/how.js";
import { openRules } from "../guide/rules.js";
import { pathOf, tableIn } from "../invite.js";
import { t } from "../language.js";
import { forgetKeys, seatedTables } from "../memory.js";
import { Company } from "../room/company.js";
import { isFree } from "../room/lobby.js";
import { playNow } from "../room/seating.js";
import { attempt, errorText, go, redraw } from "../shell.js";
import { chosenGame, gamePicker } from "./games.js";
import { openNewTable } from "./new-table.js";

const REFRESH_MS = 10_000;

function hero() {
  const fan = [card("7h", "french"), card("Kc", "french"), card("1e", "spanish")];
  return h(
    "div.hero",
    null,
    h("div.mascot", { "aria-hidden": true }, duck(), h("div.fan", null, fan), h("span.cry", null, "Truco!")),
    h("h1", null, t.home.headline),
    h("p", null, t.home.pitch),
  );
}

/** @param {Room} room @param {string} action */
function row(room, action) {
  const company = new Company(room, null);
  const names = room.seats.flatMap((_, seat) => (isFree(room, seat) ? [] : [company.name(seat)]));
  return h(
    "li",
    { key: room.id },
    h(
      "button.row",
      { onclick: () => go(pathOf(room.id)) },
      h("b", null, `${t.games[room.variant].short} · ${names.length}/${room.players}`),
      h("small", null, names.join(", ") || t.home.empty),
      h("span", null, action, icon("next")),
    ),
  );
}

/** @returns {Screen} */
export function homeScreen() {
  /** @type {{rooms: Room[], next: string | null} | null} */
  let listed = null;
  /** @type {Room[]} */
  const mine = [];
  let [code, problem, paged] = ["", "", false];

  // A list that cannot be had just now is tried again at the next refresh.
  const refresh = async () => {
    if (document.hidden || paged) return;
    listed = await listRooms(null).catch(() => listed);
    redraw();
  };
  const more = async () => {
    const page = await listRooms(listed?.next ?? null);
    paged = true;
    listed = { rooms: [...(listed?.rooms ?? []), ...page.rooms], next: page.next };
  };
  for (const id of seatedTables().slice(0, 2)) {
    readRoom(id).then(
      (room) => room.status !== "finished" && mine.push(room) && redraw(),
      (error) => error.code === "room_not_found" && forgetKeys(id),
    );
  }
  const timer = setInterval(refresh, REFRESH_MS);
  refresh();

  /** @param {Event} event */
  async function join(event) {
    event.preventDefault();
    try {
      const id = tableIn(code);
      if (!id) throw new Refusal("bad_code");
      go(pathOf((await readRoom(id)).id));
    } catch (error) {
      problem = /** @type {Refusal} */ (error).code;
      redraw();
    }
  }

  function joinForm() {
    const input = h("input", {
      id: "code",
      placeholder: "K7QM 2XWD",
      autocomplete: "off",
      autocapitalize: "characters",
      spellcheck: "false",
      "aria-invalid": Boolean(problem),
      "aria-describedby": "code-problem",
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => {
        [code, problem] = [target.value, ""];
        redraw();
      },
    });
    const field = h("label.field", null, h("span", null, t.home.codeOrLink), input);
    return [
      h("form.inline", { onsubmit: join }, field, h("button.teal", null, t.home.join)),
      h("p.problem", { id: "code-problem", role: "alert" }, problem && errorText(problem)),
    ];
  }

  /** @param {Room[]} rooms @param {string} action */
  const rows = (rooms, action) =>
    h(
      "ul.rows",
      null,
      rooms.map((room) => row(room, action)),
    );

  function main() {
    const play = { id: "play-now", onclick: () => attempt(() => playNow(chosenGame())) };
    const create = { id: "new-table", onclick: openNewTable };
    return h(
      "main.home",
      null,
      hero(),
      h(
        "div.start",
        null,
        mine.length > 0 && rows(mine, t.home.resume),
        gamePicker("game"),
        h(
          "div.buttons",
          null,
          h("button.gold.large", play, t.home.play, h("small", null, t.home.playWith)),
          h("button.red.large", create, t.home.create, h("small", null, t.home.createWith)),
        ),
      ),
      h("section.panel", null, h("h2", null, t.home.invited), joinForm()),
      h(
        "section.panel",
        null,
        h("h2", null, t.home.public),
        listed?.rooms.length ? rows(listed.rooms, t.home.join) : h("p.aside", null, listed && t.home.noPublic),
        listed?.next && h("button.plain.small", { onclick: () => attempt(more) }, t.home.more),
      ),
      h(
        "p.more",
        null,
        h("button.link", { onclick: () => openRules() }, icon("book"), t.home.learn),
        h("button.link", { onclick: openHow }, icon("hint"), t.guide.how),
      ),
    );
  }

  return { view: () => frame(main()), leave: () => clearInterval(timer) };
}
