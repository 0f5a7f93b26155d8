# What there is to know about a game, beside the hands and the two piles.
choices:
  direction: [clockwise, counterclockwise]

variables:
  # A variable with a `key` lies on the table, under that key of the protocol.
  turn:
    type: seat
    key: turn
    required: true
    means: {en: "The mover: the seat whose turn it is.", pl: "Gracz, na którego przyszła kolej."}
  colour:
    type: colour or none
    key: colour
    start: colour of top
    means: {en: The colour to match., pl: Obowiązujący kolor.}
  direction:
    type: direction
    key: direction
    means: {en: The direction of play., pl: Kierunek gry.}
  winner:
    type: seat or nobody
    key: winner
    required: true
    loaded: false
    final: true
    means: {en: Who has won., pl: Zwycięzca.}

  # The players have to remember the rest.
  attack:
    type: value or none
    means: {en: The kind of card that attacks the mover., pl: "Rodzaj karty, która atakuje gracza."}
  attack_size:
    type: number
    means: {en: How many Żarłoki the waiting attack counts., pl: Liczba Żarłoków w trwającym ataku.}
  has_drawn:
    type: flag
    means: {en: The mover has drawn in this turn., pl: Gracz dobrał już kartę w tej turze.}
  drawn:
    type: card or none
    means: {en: The card that the latest draw found., pl: Ostatnio dobrana karta.}
  forgetful:
    type: seat or nobody
    means: {en: Who is open to a catch., pl: "Gracz, którego można złapać."}
  laid_by:
    type: seat or nobody
    means: {en: Who laid the top card., pl: "Gracz, który położył wierzchnią kartę."}
  just_played:
    type: flag
    means: {en: No move has followed the top card., pl: Od zagrania wierzchniej karty nie było jeszcze ruchu.}
  silencer:
    type: seat or nobody
    means: {en: Whose Milczek keeps the table silent., pl: "Gracz, którego Milczek nakazuje ciszę."}
  slap_due:
    type: flag
    means: {en: A Stompek waits for its slap., pl: Po Stompku trzeba jeszcze uderzyć w stos.}
  rule_invented:
    type: flag
    means: {en: An invented rule is in force., pl: Obowiązuje wymyślona zasada.}

# The tables that a game may be started from.
loadable: >-
  if colour of top is not none then colour is colour of top
  else colour is not none or size of play_pile is 1

over: winner is not nobody

definitions:
  next:
    of: {who: seat}
    is: if direction is clockwise then left of who else right of who
    rule: turn.order
    means: {en: The neighbour in the direction of play., pl: Następny gracz w kierunku gry.}
  matching:
    of: {card: card}
    is: no
    means: {en: The card fits the play pile. Rules add the ways., pl: "Karta pasuje do stosu gry. Zasady mówią, kiedy tak jest."}
  answering:
    of: {card: card}
    is: no
    means: {en: The card answers the waiting attack., pl: Karta podbija trwający atak.}
  defenceless:
    of: {who: seat}
    is: not for some card held in hand of who, held is answering
    means: {en: The player holds no answer to the attack., pl: Gracz nie ma czym podbić ataku.}
  numbered:
    of: {card: card}
    is: value of card is one of 0, 1, 2, 3, 4, 5, 6, 7
    means: {en: The card is not a special., pl: Karta nie jest kartą specjalną.}
