// npm's uno-engine behind the Prosiaki protocol. It translates names and leaves every decision to the engine.
//
//   npm install --prefix examples/uno-engine
//   prosiaki check --rules examples/uno-engine/uno.yaml -- node examples/uno-engine/adapter.js
"use strict";

const readline = require("node:readline");
const { Card, Color, Game, Value } = require("uno-engine");

// The engine shuffles with Math.random and takes no seed.
let seed = 1;
Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

const COLOURS = { red: Color.RED, yellow: Color.YELLOW, green: Color.GREEN, blue: Color.BLUE };
const SPECIALS = { draw_two: Value.DRAW_TWO, skip: Value.SKIP, reverse: Value.REVERSE };
const WILDS = { wild: Value.WILD, wild_draw_four: Value.WILD_DRAW_FOUR };
const DIRECTIONS = { clockwise: 1, counterclockwise: 2 }; // the package does not export this enum

class Unsupported extends Error {}

const keyOf = (names, wanted) => Object.keys(names).find((key) => names[key] === wanted);

function nameOf({ color, value }) {
  return keyOf(WILDS, value) ?? `${keyOf(COLOURS, color)}-${keyOf(SPECIALS, value) ?? value}`;
}

function cardNamed(name) {
  if (name in WILDS) return new Card(WILDS[name]);
  const [colour, value] = name.split("-");
  return new Card(SPECIALS[value] ?? Number(value), COLOURS[colour]);
}

function hello() {
  const pile = new Game(["0", "1"]).deck;
  pile.shuffle.reset(); // back to the whole deck
  const deck = {};
  for (const name of pile.cards.map(nameOf)) deck[name] = (deck[name] ?? 0) + 1;
  return {
    protocol: 1,
    name: "uno-engine",
    version: require("uno-engine/package.json").version,
    deck,
    players: [2, 10],
    // Only what the engine has no notion of. A rule that it plays differently stays in the check.
    without: ["score.match"],
    extensions: ["scores"],
  };
}

let game, seats, winner, scores;

function deal(players, starter, carried) {
  game = new Game(Array.from({ length: players }, (_, seat) => String(seat)));
  seats = [...game.players]; // a reverse turns the engine's own list round
  winner = null;
  scores = [...(carried ?? seats.map(() => 0))]; // the engine scores a round, and keeps no totals
  game.on("end", (event) => {
    winner = seats.indexOf(event.winner);
    scores[winner] += event.score;
  });
  game.currentPlayer = seats[starter];
}

function load(table) {
  if (table.colour === null) throw new Unsupported("uno-engine's top card always has a colour");
  if (table.draw_pile.length === 0) throw new Unsupported("uno-engine's draw pile is never empty");
  deal(table.hands.length, table.turn, table.scores);
  seats.forEach((player, seat) => {
    player.hand = table.hands[seat].map(cardNamed);
    game.yellers[player.name] = player.hand.length === 1; // nobody on a loaded table is open to a catch
  });
  const cards = table.draw_pile.map(cardNamed).reverse();
  Object.assign(game.deck.shuffle, { cards, length: cards.length });
  game.discardedCard = new Card(cardNamed(table.play_pile[0]).value, COLOURS[table.colour]);
  game.playingDirection = DIRECTIONS[table.direction];
}

function play(player, action) {
  const card = player.hand.find((held) => nameOf(held) === action.card) ?? cardNamed(action.card);
  if (card.isWildCard()) card.color = COLOURS[action.colour];
  if (action.call) game.uno(player);
  game.play(card);
}

// A catch is a shout of "UNO!" at nobody in particular, so it can be asked only where it could mean nobody else.
function shoutAt(player, target) {
  const bystanders = seats.filter((other) => other !== player && other !== target);
  if (player === target || bystanders.some((other) => other.hand.length === 1)) {
    throw new Unsupported("uno-engine's shout takes no target");
  }
  return game.uno(player).includes(target);
}

function act(action) {
  const player = seats[action.seat];
  // These two take no seat, so the engine offers them to its mover alone.
  if (["play", "pass"].includes(action.type) && player !== game.currentPlayer) return { result: "refused" };
  try {
    if (action.type === "play") play(player, action);
    else if (action.type === "draw") game.draw(player);
    else if (action.type === "pass") game.pass();
    else if (action.type === "catch") return { result: shoutAt(player, seats[action.target]) ? "ok" : "refused" };
    else return { result: "refused", message: `uno-engine has no ${action.type}` };
  } catch (error) {
    if (error.constructor !== Error) throw error; // the engine refuses with a plain Error; anything else is no refusal
    return { result: "refused", message: error.message };
  }
  return { result: "ok" };
}

function table() {
  return {
    hands: seats.map((player) => player.hand.map(nameOf)),
    draw_pile: game.deck.cards.map(nameOf).reverse(),
    top: nameOf(game.discardedCard),
    colour: keyOf(COLOURS, game.discardedCard.color),
    turn: seats.indexOf(game.currentPlayer),
    direction: keyOf(DIRECTIONS, game.playingDirection),
    winner,
    scores,
  };
}

function answer(request) {
  if (request.op === "hello") return hello();
  if (request.op === "act") return { ...act(request.action), table: table() };
  if (request.op === "load") load(request.table);
  else if (request.op === "deal") deal(request.players, request.starter, request.scores);
  else throw new Unsupported(`unknown op ${request.op}`);
  return { result: "ok", table: table() };
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  let request, reply;
  try {
    request = JSON.parse(line);
    reply = answer(request);
  } catch (error) {
    reply = { result: error instanceof Unsupported ? "unsupported" : "error", message: error.message };
  }
  console.log(JSON.stringify({ id: request?.id ?? null, ...reply }));
});
