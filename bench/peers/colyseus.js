// Colyseus at its fastest: no schema state or patch loop, one send for each seat, and no pings.

const { Room, Server } = require("@colyseus/core");
const { WebSocketTransport } = require("@colyseus/ws-transport");
const toy = require("./game.js");

class Table extends Room {
  onCreate() {
    this.maxClients = 4;
    this.patchRate = null;
    this.game = toy.start();
    this.onMessage("act", (client, { turn, slot }) => {
      if (turn !== this.game.turn || !toy.play(this.game, client.userData, slot)) return client.error(400, "illegal");
      for (const each of this.clients) each.send("state", toy.view(this.game, each.userData));
    });
  }

  onJoin(client, { seat }) {
    client.userData = seat;
    client.send("state", toy.view(this.game, seat));
  }
}

const server = new Server({ transport: new WebSocketTransport({ pingInterval: 0 }), greet: false });
server.define("toy", Table);
server.listen(Number(process.argv[2]), "127.0.0.1", 4096);
