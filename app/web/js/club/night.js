// One tab's view of one tournament, kept fresh by polling, which outlasts any restart of the server.

/** @import { PlayerStatus, TournamentView } from "../protocol.js" */
import { post, Refusal, ROOT, request } from "../api.js";
import { errand } from "../errands.js";
import { pathOf } from "../invite.js";
import { keepKeys } from "../memory.js";
import { hasSheet, redraw, toast } from "../shell.js";
import { clubKeys, keepClub } from "./keys.js";
import { words } from "./words.js";

const POLL_MS = 2500;

export class Night {
  /** @type {TournamentView | null} */
  latest = null;
  /** @type {PlayerStatus | null} */
  me = null;
  /** @type {"fresh" | "down" | "gone"} */
  status = "fresh";
  /** Set when this browser's player was replaced, or given a new link. */
  linkEnded = false;
  /** The round that the reader picked. @type {number | null} */
  round = null;
  #timer = 0;
  #asked = 0;

  /** @param {string} id @param {boolean} isTv A TV is nobody's: it has no controls, and goes to no table. */
  constructor(id, isTv) {
    this.id = id;
    this.isTv = isTv;
    this.path = `tournaments/${id}`;
    this.url = `${document.body.dataset.base}/c/${id}`;
  }

  /** Only once `latest` has come. */
  get board() {
    return /** @type {TournamentView} */ (this.latest);
  }

  get keys() {
    return this.isTv ? {} : clubKeys(this.id);
  }

  /** @param {string | null | undefined} id */
  team(id) {
    return this.board.teams.find((team) => team.id === id);
  }

  /** @param {string | null | undefined} id */
  nameOf(id) {
    return this.team(id)?.name ?? "";
  }

  /** Asks now, and then at intervals. The reply to an earlier call is dropped. */
  async refresh() {
    this.stop();
    const asked = this.#asked;
    if (!document.hidden || !this.latest) {
      try {
        const [board, me] = await Promise.all([request("GET", this.path), this.#readMe()]);
        if (asked === this.#asked) this.#take(board, me);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (error.code === "not_found") keepClub(this.id, null);
        if (asked === this.#asked) this.status = ["not_found", "forbidden"].includes(error.code) ? "gone" : "down";
      }
    }
    if (asked !== this.#asked) return;
    if (this.status !== "gone") this.#timer = setTimeout(() => this.refresh(), POLL_MS);
    redraw();
  }

  stop() {
    this.#asked += 1;
    clearTimeout(this.#timer);
  }

  /** One of the organiser's changes. Asked for again after a lost reply, it still acts once. @param {string} route @param {object} [body] */
  order(route, body = {}) {
    const token = this.keys.organiser;
    return errand(`${this.id} ${route}`, body, (_, key) => post(`${this.path}/${route}`, { body, token, key }));
  }

  /** @param {string} [route] */
  remove(route = "") {
    return request("DELETE", this.path + route, { token: this.keys.organiser });
  }

  goToTable() {
    if (!this.me?.table) return;
    const { id, token } = this.me.table;
    keepClub(this.id, { sentTo: id });
    keepKeys(id, { club: this.id });
    location.assign(new URL(`${pathOf(id)}#seat=${token}`, ROOT));
  }

  /** @returns {Promise<PlayerStatus | null>} */
  async #readMe() {
    const token = this.keys.player;
    if (!token) return null;
    try {
      return await request("GET", `${this.path}/me`, { token });
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== "bad_token") throw error;
      if (this.keys.player === token) keepClub(this.id, { player: this.keys.spare, spare: undefined });
      this.linkEnded = true;
      return this.#readMe();
    }
  }

  /** @param {TournamentView} board @param {PlayerStatus | null} me */
  #take(board, me) {
    const isNews = me?.table?.id !== this.me?.table?.id;
    [this.latest, this.me, this.status] = [board, me, "fresh"];
    const { title, organiser, sentTo } = this.keys;
    if ((me || organiser) && title !== board.title) keepClub(this.id, { title: board.title });
    // Once for each table, so that Back shows the board. An organiser is not torn from a half-made change.
    if (!me?.table || me.table.id === sentTo || document.hidden) return;
    if (!(organiser && hasSheet())) this.goToTable();
    else if (isNews) toast(words().parts.playing);
  }
}
