// Reproduce each departure of uno-engine from uno.yaml with uno-engine alone: no adapter, no kit.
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

finding("setup.starter", OTHER_GAME, "a random player moves first", () => {
  return new Set(Array.from({ length: 30 }, () => newGame().currentPlayer.name)).size === 3;
});

finding("turn.order", BUG, "a player may draw out of turn, and the mover may then pass without drawing", () => {
  const [game, a, b, c] = position([1, 2, 4], [5, 6, 7], [5, 6, 7]);
  game.draw(c);
  game.pass();
  return c.hand.length === 4 && a.hand.length === 3 && game.currentPlayer === b;
});

finding("turn.drawn", BUG, "a draw survives newGame(), so the next game can open with a pass", () => {
  const game = newGame();
  game.draw();
  game.newGame();
  const starter = game.currentPlayer;
  game.pass();
  return game.currentPlayer !== starter;
});

finding("call.needed", BUG, "a call outlives a penalty, and covers a later play made without one", () => {
  const [game, a, b, c] = position([1, 2], [5, 5, 5, 5, 5, 5], [Value.DRAW_TWO, 6, 6, 6, 6, 6, 6]);
  game.deck.cards.push(green(7), green(7));
  game.uno(a);
  for (const value of [1, 5, Value.DRAW_TWO, 5, 6, 7, 5, 6, 7]) game.play(green(value));
  return a.hand.length === 1 && b.hand.length === 3 && game.uno(c)[0] === c;
});

finding("call.early", BUG, "a second call costs 2 cards, even with the last card", () => {
  const [game, a] = position([1, 2], [5, 6, 7], [5, 6, 7]);
  game.uno(a);
  for (const value of [1, 5, 6]) game.play(green(value));
  game.uno(a);
  return a.hand.length === 3;
});

finding("call.early", OTHER_GAME, "an early call is also a catch, and is free if it finds someone", () => {
  const [game, a, b] = position([1, 2], [5, 6, 7], [5, 6, 7]);
  game.play(green(1));
  game.uno(b);
  return a.hand.length === 3 && b.hand.length === 3;
});

finding("table.refusal", OTHER_GAME, "a catch that finds nobody costs 2 cards", () => {
  const [game, , b] = position([1, 2, 4], [5, 6, 7], [5, 6, 7]);
  game.uno(b);
  return b.hand.length === 5;
});

finding("table.refusal", OTHER_GAME, "a call counts, and may cost 2 cards, even if the play that follows is refused", () => {
  const [game, a] = position([1, 2, 4], [5, 6, 7], [5, 6, 7]);
  game.deck.cards.push(green(7), green(7));
  game.uno(a);
  try {
    game.play(green(9));
  } catch {
    return a.hand.length === 5 && game.currentPlayer === a;
  }
  return false;
});

finding("call.long_catch", BUG, "a catch by a player with two cards is taken for their own call, even out of turn", () => {
  const [game, a, , c] = position([1, 2], [5, 6, 7], [5, 6]);
  game.play(green(1));
  return game.uno(c).length === 0 && a.hand.length === 1;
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
