// The rules and "How it works", in Rioplatense Spanish.

/** @type {typeof import("./en-guide.js").default} */
export default {
  rules: "Reglas",
  how: "Cómo funciona",
  steps: [
    ["Armá la mesa", "Elegí el juego y escribí tu nombre. No hace falta cuenta ni instalar nada."],
    ["Pasá el link", "Pegalo en el grupo, mostrá el QR o dictá el código. Cada uno pone su nombre y elige un lugar."],
    ["Empezá", "Las parejas van enfrentadas. Los Patos ocupan los lugares vacíos, y quien llega tarde mira."],
  ],
  duck: [
    "¿Quién es el Pato?",
    "El jugador de la casa. Ve solamente sus cartas y la mesa, igual que vos, y miente. Cuando es tu pareja, te deja contestar a vos.",
  ],
  notes: [
    [
      "Si se te corta",
      "Abrí el link otra vez en el mismo navegador y volvés a tu lugar. Cuando se te acaba el tiempo se hace una jugada por vos, y mientras no estás te cubre el Pato.",
    ],
    ["Con teclado", "Las teclas 1, 2 y 3 juegan tus cartas. Con Tab y Enter llegás a todo lo demás."],
  ],
  strongestFirst: "De la más alta a la más baja",
  manilhasInOrder: "Las manilhas, de mayor a menor",
  noCall: "Sin canto",
  goal: (target, cards) => [
    "El objetivo",
    `Gana el equipo que llega primero a ${target} puntos, con un mazo de ${cards} cartas. Se juega en parejas, enfrentadas, o mano a mano.`,
    "En cada mano recibís tres cartas. Cada uno tira una por baza; la más alta gana, y quien la tiró sale en la siguiente. Con dos bazas se gana la mano.",
  ],
  order: ["Qué carta gana", "Acá el palo no importa: dos cartas del mismo valor empardan."],
  vira: [
    "La vira y las manilhas",
    "En cada mano se da vuelta una carta: la vira. Las cuatro cartas del valor que le sigue son las manilhas, y matan a todas las demás. Después del 3, el orden vuelve a empezar por la más baja.",
    "Las manilhas no empardan: primero tréboles, después corazones, picas y diamantes. Si la vira es una jota, las manilhas son los reyes:",
  ],
  fixed: ["Las manilhas", "Cuatro cartas, siempre las mismas, matan a todas las demás y nunca empardan."],
  ties: [
    "Pardas",
    "Si las cartas más altas de los dos equipos son iguales, la baza es parda. Si es parda la primera, define la próxima que se gane. Si la parda viene después, gana quien hizo primera. Con tres pardas no suma nadie.",
  ],
  calls: [
    "¡Truco!",
    "En tu turno, antes de tirar, podés cantar para que la mano valga más. Cualquiera de los rivales contesta por el equipo: quiere y se juega por más, no quiere y entrega lo que valía antes del canto, o vuelve a subir.",
    "Un equipo no puede cantar dos veces seguidas. No hace falta tener cartas para cantar: alcanza con que te crean.",
  ],
  faceDown: [
    "Carta tapada",
    "Desde la segunda baza podés tirar una carta tapada. Pierde con cualquier carta descubierta, y nadie se entera de cuál era.",
  ],
  final: (score, play, fold) =>
    `Cuando un equipo tiene ${score} puntos, sus jugadores se ven las cartas y eligen: jugar la mano por ${play} o entregar ${fold}. Nadie puede cantar truco.`,
  iron: (score, value) =>
    `Cuando los dos equipos tienen ${score}, se juega a ciegas: nadie ve ninguna carta hasta que cae en la mesa. Vale ${value}, no hay cantos y define el partido.`,
  spanishOrder: [
    "Qué carta gana",
    "Las cuatro bravas van solas: el ancho de espada, el ancho de basto, el 7 de espada y el 7 de oro. De ahí para abajo, las cartas del mismo número empardan, sean del palo que sean.",
  ],
  pardas: [
    "Pardas",
    "Si es parda la primera, define la próxima baza que se gane. Si la parda viene después, gana quien hizo primera. Con tres pardas gana el equipo del que es mano, el primero en tirar.",
  ],
  cantos: [
    "¡Truco!",
    "En tu turno, antes de tirar, podés cantar para que la mano valga más. El otro equipo dice quiero y se juega por más, dice no quiero y entrega lo que valía antes, o vuelve a subir. Un equipo no puede cantar dos veces seguidas.",
  ],
  envido: [
    "Envido",
    "Una apuesta aparte, a ver quién tiene más tantos. Dos cartas del mismo palo suman 20 más sus números; el 10, el 11 y el 12 valen cero. Sin dos del mismo palo, cuenta tu carta más alta. Si hay empate, gana el más cercano a la mano.",
  ],
  envidoCalls: [
    "Cantar envido",
    "Se canta en la primera baza, antes de tirar tu carta y antes de que se quiera un truco. También podés cantarlo como respuesta a un truco: el envido está primero.",
    "El envido suma 2 y se puede cantar dos veces; el real envido suma 3; la falta envido vale lo que le falta al que va ganando. No querer entrega lo que valía antes del último canto, o 1. Después la mano sigue.",
  ],
  mazo: [
    "Irse al mazo",
    "En tu turno podés irte al mazo y entregar lo que vale la mano. Si todavía podías cantar envido, cuesta un punto más.",
  ],
};
