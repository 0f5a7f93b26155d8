# How each form of the rule language is said. A Polish noun is given as nominative|genitive|accusative.
a player: {en: a player, pl: gracz|gracza}
the player: {en: the player, pl: ten gracz|tego gracza}
the starter: {en: the starter, pl: rozpoczynający|rozpoczynającego}
a card: {en: a card, pl: karta|karty|kartę}
the card: {en: the card, pl: ta karta|tej karty|tę kartę}
bound seat: {en: "player {x}", pl: "gracz {x}|gracza {x}"}
bound card: {en: "card {x}", pl: "karta {x}|karty {x}|kartę {x}"}
seat: {en: "seat {x}", pl: "gracz {x}|gracza {x}"}
nobody: {en: nobody, pl: nikt|nikogo}
none: {en: nothing, pl: nic|niczego|nic}
quoted: {en: "“{x}”", pl: "„{x}”"}
quoted for: {en: "{x} for {y}", pl: "{x} dla {y.genitive}"}
other colour: {en: "the colour {x}", pl: "kolor {x}|koloru {x}|kolor {x}"}
known colour: {en: "the colour {x}", pl: "kolor {x}|koloru {x.genitive}|kolor {x}"}

players: {en: the number of players, pl: liczba graczy|liczby graczy|liczbę graczy}
top: {en: the top card, pl: wierzchnia karta|wierzchniej karty|wierzchnią kartę}
last_dealt: {en: the card just taken, pl: właśnie wzięta karta|właśnie wziętej karty|właśnie wziętą kartę}
left: {en: "the left neighbour of {x}", pl: "lewy sąsiad {x.genitive}|lewego sąsiada {x.genitive}"}
right: {en: "the right neighbour of {x}", pl: "prawy sąsiad {x.genitive}|prawego sąsiada {x.genitive}"}
number: {en: "the seat number of {x}", pl: "numer {x.genitive}|numeru {x.genitive}|numer {x.genitive}"}
colour: {en: "the colour of {x}", pl: "kolor {x.genitive}|koloru {x.genitive}|kolor {x.genitive}"}
value: {en: "the value of {x}", pl: "wartość {x.genitive}|wartości {x.genitive}|wartość {x.genitive}"}
size: {en: "the number of cards {x}", pl: "liczba kart {x}|liczby kart {x}|liczbę kart {x}"}
count: {en: "the number of copies of {x} {y}", pl: "liczba kopii {x.genitive} {y}|liczby kopii {x.genitive} {y}|liczbę kopii {x.genitive} {y}"}
"+": {en: "{x} plus {y}", pl: "{x} plus {y}"}
"-": {en: "{x} minus {y}", pl: "{x} minus {y}"}
"*": {en: "{x} times {y}", pl: "{x} razy {y}"}
as many cards: {en: "as many cards as {x}", pl: "tyle kart, ile wynosi {x}"}
first left:
  en: "(the nearest player {x} to the left of {y} such that {z})"
  pl: "(najbliższy taki gracz {x} na lewo od {y.genitive}, że {z})|(najbliższego takiego gracza {x} na lewo od {y.genitive}, że {z})"
first right:
  en: "(the nearest player {x} to the right of {y} such that {z})"
  pl: "(najbliższy taki gracz {x} na prawo od {y.genitive}, że {z})|(najbliższego takiego gracza {x} na prawo od {y.genitive}, że {z})"
sum over seat: {en: "(the total, over every player {x}, of {z})", pl: "(suma, do której za każdego gracza {x} dolicza się {z.accusative})|(sumy, do której za każdego gracza {x} dolicza się {z.accusative})|(sumę, do której za każdego gracza {x} dolicza się {z.accusative})"}
sum over card: {en: "(the total, over every card {x} {y}, of {z})", pl: "(suma, do której za każdą kartę {x} {y} dolicza się {z.accusative})|(sumy, do której za każdą kartę {x} {y} dolicza się {z.accusative})|(sumę, do której za każdą kartę {x} {y} dolicza się {z.accusative})"}
how many seat: {en: "(the number of players {x} such that {z})", pl: "(liczba takich graczy {x}, że {z})"}
how many card: {en: "(the number of cards {x} {y} such that {z})", pl: "(liczba takich kart {x} {y}, że {z})"}
case: {en: "{x} if {y}", pl: "{x}, jeśli {y}"}
last case: {en: "otherwise {x}", pl: "w przeciwnym razie {x}"}

in hand: {en: "in the hand of {x}", pl: "w ręce {x.genitive}"}
in hands: {en: in all the hands, pl: w rękach wszystkich graczy}
in draw_pile: {en: in the draw pile, pl: w stosie doboru}
in play_pile: {en: in the play pile, pl: w stosie gry}
in deck: {en: in the deck, pl: w talii}
in game: {en: in the game, pl: w grze}
from hand: {en: "from the hand of {x}", pl: "z ręki {x.genitive}"}
from draw_pile: {en: from the draw pile, pl: ze stosu doboru}
from play_pile: {en: from the play pile, pl: ze stosu gry}
to hand: {en: "to the hand of {x}", pl: "do ręki {x.genitive}"}
to draw_pile: {en: under the draw pile, pl: na spód stosu doboru}
to play_pile: {en: on top of the play pile, pl: na wierzch stosu gry}

# What is so. Each may have a second form, after `not`.
and: {en: and, pl: i}
or: {en: or, pl: albo}
nor: {en: or, pl: ani}
always: {en: this is always so, pl: tak jest zawsze}
not always: {en: this is never so, pl: tak nie jest nigdy}
it is not so: {en: "it is not so that {x}", pl: "nieprawda, że {x}"}
holds true: {en: "{x} is true", pl: "zachodzi {x}"}
not holds true: {en: "{x} is false", pl: "nie zachodzi {x}"}
if: {en: "if {x}, then {y}; otherwise {z}", pl: "jeśli {x}, to {y}, a w przeciwnym razie {z}"}
exactly when: {en: "{x} exactly when {y}", pl: "{x} wtedy i tylko wtedy, gdy {y}"}
is: {en: "{x} is {y}", pl: "{x} to {y}"}
not is: {en: "{x} is not {y}", pl: "{x} to nie {y}"}
same card: {en: "{x} is the same as {y}", pl: "{x} jest taka sama jak {y}"}
not same card: {en: "{x} is not the same as {y}", pl: "{x} jest inna niż {y}"}
last_dealt is none: {en: no card was taken, pl: nie wzięto żadnej karty}
not last_dealt is none: {en: a card was taken, pl: wzięto jakąś kartę}
no colour: {en: "{x} has no colour", pl: "{x} nie ma koloru"}
not no colour: {en: "{x} has a colour", pl: "{x} ma jakiś kolor"}
has: {en: "{x} has {y}", pl: "{x} ma {y.accusative}"}
not has: {en: "{x} does not have {y}", pl: "{x} nie ma {y.genitive}"}
holds: {en: "{x} holds {y}", pl: "{x} ma w ręce {y.accusative}"}
not holds: {en: "{x} does not hold {y}", pl: "{x} nie ma w ręce {y.genitive}"}
is none: {en: "there is no such thing as {x}", pl: "brak {x.genitive}"}
not is none: {en: "there is such a thing as {x}", pl: "istnieje {x}"}
ruling: {en: "the answer to “{x}” is “{y}”", pl: "odpowiedź na pytanie „{x}” brzmi „{y}”"}
not ruling: {en: "the answer to “{x}” is not “{y}”", pl: "odpowiedź na pytanie „{x}” nie brzmi „{y}”"}
a ruling: {en: "the answer to “{x}”", pl: "odpowiedź na pytanie „{x}”|odpowiedzi na pytanie „{x}”|odpowiedź na pytanie „{x}”"}
some seat: {en: "there is a player {x} such that {z}", pl: "jest taki gracz {x}, że {z}"}
not some seat: {en: "there is no player {x} such that {z}", pl: "nie ma takiego gracza {x}, że {z}"}
some card: {en: "there is a card {x} {y} such that {z}", pl: "{y} jest taka karta {x}, że {z}"}
not some card: {en: "there is no card {x} {y} such that {z}", pl: "{y} nie ma takiej karty {x}, że {z}"}
may: {en: "{x} may {y}", pl: "{x} może {y}"}
"==": {en: "{x} equals {y}", pl: "{x} wynosi tyle co {y}"}
"!=": {en: "{x} differs from {y}", pl: "{x} nie wynosi tyle co {y}"}
"<": {en: "{x} is less than {y}", pl: "{x} wynosi mniej niż {y}"}
"<=": {en: "{x} is at most {y}", pl: "{x} wynosi najwyżej tyle co {y}"}
">": {en: "{x} is more than {y}", pl: "{x} wynosi więcej niż {y}"}
">=": {en: "{x} is at least {y}", pl: "{x} wynosi co najmniej tyle co {y}"}
== numeral: {en: "{x} is {y}", pl: "{x} wynosi {y}"}
"!= numeral": {en: "{x} is not {y}", pl: "{x} nie wynosi {y}"}
<= numeral: {en: "{x} is at most {y}", pl: "{x} wynosi najwyżej {y}"}
">= numeral": {en: "{x} is at least {y}", pl: "{x} wynosi co najmniej {y}"}
holds ==: {en: "{x} holds exactly {y.cards}", pl: "{x} ma dokładnie {y.cards}"}
holds <: {en: "{x} holds fewer than {y.cards}", pl: "{x} ma mniej niż {y.cards}"}
holds <=: {en: "{x} holds at most {y.cards}", pl: "{x} ma najwyżej {y.cards}"}
holds >: {en: "{x} holds more than {y.cards}", pl: "{x} ma więcej niż {y.cards}"}
holds >=: {en: "{x} holds at least {y.cards}", pl: "{x} ma co najmniej {y.cards}"}
holds == 0: {en: "{x} has no cards left", pl: "{x} nie ma już kart"}
holds > 0: {en: "{x} still has cards", pl: "{x} ma jeszcze karty"}

# What happens.
set: {en: "{x} becomes {y}", pl: "odtąd {x} to {y}"}
set none: {en: "{x} is forgotten", pl: "odtąd brak {x.genitive}"}
from now on: {en: "from now on {x}", pl: "odtąd {x}"}
add: {en: "{x} grows by {y}", pl: "{x} rośnie o {y.accusative}"}
deal: {en: "the draw pile gives {y} {x.cards}", pl: "{y} dostaje ze stosu doboru {x.cards}"}
deal_everyone: {en: "every player is dealt {x.cards}", pl: "każdy gracz dostaje {x.cards}"}
deal_until: {en: "{x} gets cards from the draw pile, up to the first card {y} such that {z}", pl: "{x} dostaje karty ze stosu doboru aż do pierwszej takiej karty {y}, że {z}"}
lay: {en: "{x} goes from the hand of {y} to the play pile", pl: "{x} trafia z ręki {y.genitive} na stos gry"}
move: {en: "{z} goes {x} {y}", pl: "{z} trafia {x} {y}"}
move_all: {en: "all the cards go {x} {y}", pl: "wszystkie karty trafiają {x} {y}"}
at once: {en: "{x}, all at the same moment", pl: "{x}, i to jednocześnie"}
shuffle: {en: the cards under the top card are shuffled into the draw pile, pl: karty spod wierzchniej wtasowuje się w stos doboru}
turn_up: {en: a card is turned up to start the play pile, pl: odkrywa się kartę na początek stosu gry}
turn_up until: {en: "the play pile starts with the first card {y} such that {z}", pl: "stos gry zaczyna się od pierwszej takiej karty {y}, że {z}"}
every seat: {en: "for every player {x}", pl: "dla każdego gracza {x}"}
starting with: {en: "starting with {x}", pl: "poczynając od {x.genitive}"}
such that: {en: "provided that {x}", pl: "o ile {x}"}
event: {en: "{x} happens to {y}", pl: "{y.accusative} dotyczy zdarzenie {x}"}
action: {en: "take the action {x}", pl: "wykonać działanie {x}"}
the deal: {en: the cards are dealt, pl: rozdaje się karty}
acts: {en: "{x} {y}", pl: "{x} wykonuje działanie „{y}”"}
with: {en: "with {x} as {y}", pl: "przy czym {y} to {x}"}
old: {en: "{x} (as it was when this began)", pl: "{x} (według stanu sprzed tego działania)|{x.genitive} (według stanu sprzed tego działania)|{x.accusative} (według stanu sprzed tego działania)"}
old statement: {en: "{x} (as things stood when this began)", pl: "{x} (według stanu sprzed tego działania)"}

# Whole clauses.
when: {en: "when {x}", pl: "gdy {x}"}
at step: {en: "when {x} (at the step {y})", pl: "gdy {x} (w kroku {y})"}
refused: {en: "when {x} tries to {y} and may not", pl: "gdy {x} wbrew zasadom próbuje {y}"}
anything: {en: do anything, pl: zrobić cokolwiek}
allow: {en: "{x} may {y}.", pl: "{x} może {y}."}
allow if: {en: "{x} may {y} if {z}.", pl: "{x} może {y}, jeśli {z}."}
require: {en: "{x} may {y} only if {z}.", pl: "{x} może {y} tylko wtedy, gdy {z}."}
where: {en: "where {x}: {y}", pl: "w sytuacji, gdy {x}: {y}"}
waive: {en: "{x} may {y} whatever {z} requires.", pl: "{x} może {y} bez względu na wymagania zasady {z}."}
then: {en: "{x}, {y}.", pl: "{x}, {y}."}
if then: {en: "{x}: if {z}, then {y}.", pl: "{x}: jeśli {z}, to {y}."}
read first: {en: All its values are read before any of this happens., pl: "Wszystkie wartości ustala się, zanim cokolwiek z tego nastąpi."}
instead_of: {en: "At this point that takes the place of {x}.", pl: "W tym momencie zastępuje to {x}."}
only: {en: "At this point that takes the place of a part of the rule {x}, namely that {y}.", pl: "W tym momencie zastępuje to część zasady {x}, mianowicie to, że {y}."}
after: {en: "That comes after the effects of {x}, and prevails over them.", pl: "Następuje to po skutkach {x} i ma przed nimi pierwszeństwo."}
of the rule: {en: "the rule {x}", pl: "zasady {x}"}
of the usual: {en: what usually happens, pl: zwykłego postępowania}
silenced: {en: "nothing comes of {x}", pl: "pomija się {x}"}
silenced in part: {en: "a part of the rule {x} is left out, namely that {y}", pl: "pomija się część zasady {x}, mianowicie to, że {y}"}
unspecified: {en: the rules do not say what happens, pl: "zasady nie określają, co się dzieje"}
attempt: {en: "when {x} tries to {y}", pl: "gdy {x} próbuje {y}"}
the rule: {en: "the rule {x}", pl: "zasadę {x}"}
the usual: {en: what usually happens, pl: zwykłe postępowanie}
extend: {en: "{x} if {y}.", pl: "{x}, jeśli {y}."}
extend always: {en: "{x}.", pl: "{x}."}
means flag: {en: "“{x}” means that {y}.", pl: "„{x}” znaczy, że {y}."}
means: {en: "{x} is {y}.", pl: "{x} to {y}."}
law deck: {en: Every game is played with exactly this deck., pl: W każdej rozgrywce używa się dokładnie tej talii.}
law shuffle: {en: Every order of shuffled cards is as likely as any other., pl: Każda kolejność potasowanych kart jest równie prawdopodobna.}
law conservation: {en: No action adds a card to the game or takes one out., pl: Żadne działanie nie dodaje kart do gry ani ich z niej nie usuwa.}
law refusal: {en: "A refused action has no effect, but for any penalty that a rule gives it.", pl: "Niedozwolone działanie nie ma skutków poza karą, jeśli przewiduje ją jakaś zasada."}
