// A whole client: it opens a table, sits with three Ducks and plays at random until the match ends.
//
//     npm ci && npm run build && npm start -- http://localhost:8000 mineiro
//
// Every type comes from openapi.json, so a misspelt route, field or frame does not compile.

import { setTimeout as sleep } from "node:timers/promises";
import createClient from "openapi-fetch";
import WebSocket from "ws";
import type { components, paths } from "./build/pato.js";

type Schemas = components["schemas"];
type State = Schemas["StateFrame"];

const [server = "http://localhost:8000", variantName = "paulista"] = process.argv.slice(2);
const api = createClient<paths>({ baseUrl: server });

function unwrap<T>({ data, error }: { data?: T; error?: Schemas["ErrorReply"] }): T {
  if (data === undefined) throw new Error(error?.code ? `${error.code}: ${error.message}` : "not a Pato server");
  return data;
}

/** Your bot goes here. */
function choose({ legal }: State): Schemas["Action"] | undefined {
  return legal[Math.floor(Math.random() * legal.length)];
}

/** Plays over one socket. Gives the final score, or null if the socket was lost and another should be opened. */
function play(url: string, token: string): Promise<Schemas["MatchView"] | null> {
  const socket = new WebSocket(url);
  const send = (frame: Schemas["ClientFrame"]) => socket.send(JSON.stringify(frame));
  let answered: number | undefined;
  return new Promise((resolve, reject) => {
    socket.on("open", () => send({ type: "hello", token }));
    socket.on("message", (text) => {
      const frame: Schemas["ServerFrame"] = JSON.parse(text.toString());
      // A `stale_turn` only says that the table had moved on. After any other error, ask for the state afresh.
      if (frame.type === "error" && frame.code !== "stale_turn") {
        console.error(`${frame.code}: ${frame.message}`);
        socket.close();
      }
      if (frame.type !== "state") return;
      const action = choose(frame);
      if (frame.room.status === "finished") {
        resolve(frame.match);
        socket.close();
      } else if (action && frame.turn !== answered) {
        answered = frame.turn;
        send({ type: "act", turn: frame.turn, action });
      }
    });
    socket.on("error", (error) => console.error(error.message)); // A close follows.
    socket.on("close", (code, reason) => (code >= 4000 ? reject(new Error(`${code}: ${reason}`)) : resolve(null)));
  });
}

const { variants } = unwrap(await api.GET("/v1/variants"));
const variant = variants.find(({ name }) => name === variantName)?.name;
if (!variant) throw new Error(`the variant must be one of ${variants.map(({ name }) => name).join(", ")}`);

const room = unwrap(await api.POST("/v1/rooms", { body: { variant, bot_delay_ms: 0 } }));
const params = { path: { id: room.id } };
const { token } = unwrap(await api.POST("/v1/rooms/{id}/seats", { params, body: { name: "TypeScript" } }));
const headers = { Authorization: `Bearer ${room.host_token}` };
for (let bots = 0; bots < 3; bots++) {
  unwrap(await api.POST("/v1/rooms/{id}/bots", { params, headers, body: { bot: "duck" } }));
}

let match = await play(room.ws_url, token);
for (let pause = 250; !match; pause = Math.min(2 * pause, 5000)) {
  await sleep(pause * (0.5 + Math.random()));
  match = await play(room.ws_url, token);
}
console.log(`Final score: ${match.score.join(" to ")}`);
