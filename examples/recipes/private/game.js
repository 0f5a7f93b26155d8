// Stands for an engine whose state is private.
class Game {
  #turn = 0;

  pass() {
    this.#turn += 1;
  }
}

module.exports = { Game };
