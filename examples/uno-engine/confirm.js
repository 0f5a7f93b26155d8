// Reproduce each departure of uno-engine from Prosiaki with uno-engine alone: no adapter, no kit.
// Prints one line a finding, and exits 1 if one of them does not reproduce.
"use strict";

const { Card, Color, Game, Value } = require("uno-engine");

// The engine shuffles with Math.random and takes no seed.
let seed = 1;
Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

const BUG = "bug";
const OTHER_GAME = "different game";
const newGame = () => new Game(["a", "b", "c"]);
const green = (value) => new Card(value, Color.GREEN);

/** Three players hold green cards of these values, on a green 3, and the first is to move. */
function position(...hands) {
  const game = newGame();
  game.players.forEach((player, seat) => (player.hand = hands[seat].map(green)));
  game.discardedCard = green(3);
  game.currentPlayer = game.players[0];
  return [game, ...game.players];
}

function finding(rule, kind, text, check) {
  let confirmed = false;
  try {
    confirmed = check();
  } catch (error) {
    text += ` (${error.message})`;
  }
  if (!confirmed) process.exitCode = 1;
  console.log([confirmed ? "confirmed" : "NOT REPRODUCED", rule.padEnd(15), kind.padEnd(14), text].join("  "));
}

finding("setup.deck", OTHER_GAME, "the deck is UNO's 108 cards", () => {
  const { shuffle } = newGame().deck;
  shuffle.reset();
  return shuffle.cards.length === 108;
});

finding("setup.deal", OTHER_GAME, "a hand has 7 cards", () => newGame().players.every((p) => p.hand.length === 7));

finding("setup.starter", OTHER_GAME, "a random player moves first", () => {
  return new Set(Array.from({ length: 30 }, () => newGame().currentPlayer.name)).size === 3;
});

finding("turn.order", BUG, "a player may draw out of turn, and the mover may then pass without drawing", () => {
  const [game, a, b, c] = position([1, 2, 4], [5, 6, 7], [5, 6, 7]);
  game.draw(c);
  game.pass();
  return c.hand.length === 4 && a.hand.length === 3 && game.currentPlayer === b;
});

finding("turn.draw", OTHER_GAME, "the mover may draw any number of times", () => {
  const [game, a] = position([1, 2, 4], [5, 6, 7], [5, 6, 7]);
  game.draw();
  game.draw();
  return a.hand.length === 5;
});

finding("turn.drawn", OTHER_GAME, "after drawing, the mover may play any matching card", () => {
  const [game] = position([1, 2, 4], [5, 6, 7], [5, 6, 7]);
  game.draw();
  const [held, , , drawn] = game.currentPlayer.hand;
  game.play(held);
  return game.discardedCard === held && !drawn.is(held.value, held.color);
});

finding("turn.drawn", BUG, "a draw survives newGame(), so the next game can open with a pass", () => {
  const game = newGame();
  game.draw();
  game.newGame();
  const starter = game.currentPlayer;
  game.pass();
  return game.currentPlayer !== starter;
});

finding("call.needed", OTHER_GAME, "an early call costs 2 cards", () => {
  const [game, a] = position([1, 2, 4], [5, 6, 7], [5, 6, 7]);
  game.uno(a);
  return a.hand.length === 5;
});

finding("call.needed", BUG, "a call outlives a penalty, and covers a later play made without one", () => {
  const [game, a, b, c] = position([1, 2], [5, 5, 5, 5, 5, 5], [Value.DRAW_TWO, 6, 6, 6, 6, 6, 6]);
  game.deck.cards.push(green(7), green(7));
  game.uno(a);
  for (const value of [1, 5, Value.DRAW_TWO, 5, 6, 7, 5, 6, 7]) game.play(green(value));
  return a.hand.length === 1 && b.hand.length === 3 && game.uno(c)[0] === c;
});

finding("call.catch", OTHER_GAME, "a catch costs 2 cards", () => {
  const [game, a, b] = position([1, 2], [5, 6, 7], [5, 6, 7]);
  game.play(green(1));
  game.uno(b);
  return a.hand.length === 3;
});

finding("call.catch", OTHER_GAME, "a false catch costs the catcher 2 cards", () => {
  const [game, , b] = position([1, 2, 4], [5, 6, 7], [5, 6, 7]);
  game.uno(b);
  return b.hand.length === 5;
});

finding("call.catch", BUG, "a catch by a player with two cards is taken for their own call, even out of turn", () => {
  const [game, a, , c] = position([1, 2], [5, 6, 7], [5, 6]);
  game.play(green(1));
  return game.uno(c).length === 0 && a.hand.length === 1;
});

finding("call.window", BUG, "a catch is accepted after the next player drew", () => {
  const [game, a, , c] = position([1, 2], [5, 6, 7], [5, 6, 7]);
  game.play(green(1));
  game.draw();
  return game.uno(c).includes(a);
});

finding("stack.answer", OTHER_GAME, "a skip is served at once, though its victim holds another", () => {
  const [game, , , c] = position([Value.SKIP, 1, 2], [Value.SKIP, 6, 7], [5, 6, 7]);
  game.play(green(Value.SKIP));
  return game.currentPlayer === c;
});

finding("stack.zarlok", OTHER_GAME, "a draw-two costs 2 cards", () => {
  const [game, , b] = position([Value.DRAW_TWO, 1, 2], [5, 6, 7], [5, 6, 7]);
  game.play(green(Value.DRAW_TWO));
  return b.hand.length === 5;
});

finding("pile.reshuffle", BUG, "an emptied draw pile is replaced by a whole deck, held cards included", () => {
  const game = newGame();
  for (let left = game.deck.length; left > 0; left--) {
    game.draw();
    game.pass();
  }
  return game.deck.length === 108 && game.players.every((player) => game.deck.cards.includes(player.hand[0]));
});

finding("win.final", BUG, "the winner can still draw", () => {
  const [game, a] = position([1], [5, 6, 7], [5, 6, 7]);
  let winner;
  game.on("end", (event) => (winner = event.winner));
  game.play(green(1));
  game.draw();
  return winner === a && a.hand.length === 1;
});
