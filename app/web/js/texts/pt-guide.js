// The rules and "How it works", in Brazilian Portuguese.

/** @type {typeof import("./en-guide.js").default} */
export default {
  rules: "Regras",
  how: "Como funciona",
  steps: [
    ["Crie a mesa", "Escolha o jogo e digite seu nome. Não tem cadastro nem nada para instalar."],
    ["Mande o link", "Cole no grupo, mostre o QR code ou dite o código. Cada amigo põe o nome e escolhe um lugar."],
    ["Comece", "A dupla senta frente a frente. Os Patos ocupam os lugares vazios, e quem chega atrasado assiste."],
  ],
  duck: [
    "Quem é o Pato?",
    "O jogador da casa. Ele só vê as próprias cartas e a mesa, como você, e blefa. Quando é sua dupla, deixa as respostas com você.",
  ],
  notes: [
    [
      "Se você cair",
      "Abra o link de novo no mesmo navegador e volte ao seu lugar. Quando seu tempo acaba, uma jogada é feita por você, e enquanto você está fora o Pato segura as pontas.",
    ],
    ["No teclado", "As teclas 1, 2 e 3 jogam suas cartas. Tab e Enter chegam a todo o resto."],
  ],
  strongestFirst: "Da mais forte à mais fraca",
  manilhasInOrder: "As manilhas, da maior à menor",
  noCall: "Sem truco",
  goal: (target, cards) => [
    "O objetivo",
    `Ganha o lado que chegar primeiro a ${target} pontos, com um baralho de ${cards} cartas. Joga-se em duplas, frente a frente, ou um contra um.`,
    "Em cada mão você recebe três cartas. Cada um joga uma por rodada; a mais forte leva, e quem a jogou abre a seguinte. Duas rodadas ganham a mão.",
  ],
  order: ["Qual carta ganha", "Aqui o naipe não importa: duas cartas de mesmo valor empatam."],
  vira: [
    "A vira e as manilhas",
    "A cada mão, uma carta é virada na mesa: a vira. As quatro cartas do valor logo acima são as manilhas, e ganham de todas as outras. Depois do 3, a ordem recomeça pela mais fraca.",
    "Manilha não empata: paus ganha de copas, depois vêm espadas e ouros. Se a vira é um valete, as manilhas são os reis:",
  ],
  fixed: ["As manilhas", "Quatro cartas, sempre as mesmas, ganham de todas as outras e nunca empatam."],
  ties: [
    "Empates",
    "Se as maiores cartas dos dois lados são iguais, a rodada empata. Empatou a primeira, leva a mão quem ganhar a próxima. Empatou depois, leva quem fez a primeira. Com três empates, ninguém pontua.",
  ],
  calls: [
    "Truco!",
    "Na sua vez, antes de jogar, você pode pedir para a mão valer mais. Qualquer adversário responde pela dupla: aceita e joga pelo novo valor, corre e entrega o que valia antes do pedido, ou aumenta.",
    "O mesmo lado não pede duas vezes seguidas. Não é preciso ter carta boa para trucar: basta que acreditem.",
  ],
  faceDown: [
    "Carta coberta",
    "A partir da segunda rodada, você pode jogar uma carta coberta. Ela perde de qualquer carta aberta, e ninguém fica sabendo qual era.",
  ],
  final: (score, play, fold) =>
    `Quando uma dupla tem ${score} pontos, os dois veem as cartas um do outro e escolhem: jogar a mão valendo ${play} ou entregar ${fold}. Ninguém pode pedir truco.`,
  iron: (score, value) =>
    `Quando os dois lados têm ${score}, a mão é no escuro: ninguém vê carta nenhuma antes de ela cair na mesa. Vale ${value}, não tem truco e decide a partida.`,
  spanishOrder: [
    "Qual carta ganha",
    "As quatro maiores são únicas: o 1 de espadas, o 1 de paus, o 7 de espadas e o 7 de ouros. Abaixo delas, cartas de mesmo número empatam, seja qual for o naipe.",
  ],
  pardas: [
    "Empates",
    "Empatou a primeira rodada (parda), leva a mão quem ganhar a próxima. Empatou depois, leva quem fez a primeira. Com três empates, ganha o lado de quem é mão, o primeiro a jogar.",
  ],
  cantos: [
    "¡Truco!",
    "Na sua vez, antes de jogar, você pode pedir para a mão valer mais. O outro lado diz quiero e joga pelo novo valor, diz no quiero e entrega o que valia antes, ou aumenta. O mesmo lado não pede duas vezes seguidas.",
  ],
  envido: [
    "Envido",
    "Uma aposta à parte, em quem tem mais pontos nas cartas. Duas do mesmo naipe somam 20 mais seus números; 10, 11 e 12 valem zero. Sem par, conta a sua maior carta. No empate, ganha quem joga antes.",
  ],
  envidoCalls: [
    "Pedir envido",
    "Peça na primeira rodada, antes de jogar sua carta e antes de um truco ser aceito. Também vale pedir em resposta a um truco, e aí o envido se resolve primeiro.",
    "Envido soma 2 e pode ser dito duas vezes; real envido soma 3; falta envido vale o que falta para quem está na frente. Recusar entrega o que valia antes do último pedido, ou 1. Depois, a mão continua.",
  ],
  mazo: [
    "Ir ao mazo",
    "Na sua vez, você pode largar as cartas e entregar o que a mão vale. Enquanto ainda dava para pedir envido, isso custa um ponto a mais.",
  ],
};
