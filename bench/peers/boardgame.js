// boardgame.io at its fastest: in memory, with no undo stack, over socket.io's websocket transport alone, and
// with no ping in the length of a run.

const { INVALID_MOVE } = require("boardgame.io/core");
const { Server, SocketIO } = require("boardgame.io/server");
const toy = require("./game.js");

const game = {
  name: "toy",
  disableUndo: true,
  setup: toy.start,
  // The toy game keeps its own turn, which spares boardgame.io its end-of-turn events and their log entries.
  turn: { activePlayers: { all: null } },
  moves: { play: ({ G, playerID }, slot) => (toy.play(G, Number(playerID), slot) ? undefined : INVALID_MOVE) },
  playerView: ({ G, playerID }) => toy.view(G, Number(playerID)),
};
const socketOpts = { transports: ["websocket"], perMessageDeflate: false, pingInterval: 3600000 };
const server = Server({ games: [game], origins: false, transport: new SocketIO({ socketOpts }) });
// `run` takes no host, and would listen on every address.
const listen = server.app.listen;
server.app.listen = (port, ready) => listen.call(server.app, port, "127.0.0.1", ready);
server.run(Number(process.argv[2]));
