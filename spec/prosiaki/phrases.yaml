# How the rulebook says each name. A Polish noun is given as nominative|genitive|accusative.
phrases:
  play: {en: "{seat} plays {card}", pl: "{seat} zagrywa {card.accusative}"}
  may play: {en: "play {card}", pl: "zagrać {card.accusative}"}
  begin of play: {en: "just before {seat} lays {card}", pl: "tuż przed tym, jak {seat} położy {card.accusative}"}
  lay of play: {en: "when {seat} plays {card}", pl: "gdy {seat} zagrywa {card.accusative}"}
  effect of play: {en: "when {seat} has laid {card}", pl: "gdy {seat} położy {card.accusative}"}
  hand_on of play: {en: "once {seat} has laid {card} and it has taken effect", pl: "gdy {seat} położy {card.accusative} i wykona to, co z tego wynika"}
  aftermath of play: {en: "once {seat} has played {card} and the turn has moved on", pl: "gdy {seat} zagra {card.accusative} i zakończy turę"}
  named_colour: {en: the named colour, pl: wybrany kolor|wybranego koloru|wybrany kolor}
  named_colour is none: {en: "{seat} names no colour", pl: "{seat} nie wybiera koloru"}
  named_colour is not none: {en: "{seat} names a colour", pl: "{seat} wybiera kolor"}
  call: {en: "{seat} calls “Prosiaki!”", pl: "{seat} woła „Prosiaki!”"}
  not call: {en: "{seat} does not call “Prosiaki!”", pl: "{seat} nie woła „Prosiaki!”"}
  intercepting: {en: "{seat} is playing out of turn", pl: "{seat} gra poza kolejnością"}
  not intercepting: {en: "{seat} is playing in turn", pl: "{seat} gra we własnej turze"}
  target: {en: the named player, pl: wskazany gracz|wskazanego gracza}

  draw: {en: "{seat} draws", pl: "{seat} dobiera"}
  may draw: {en: draw, pl: dobrać kartę}
  begin of draw: {en: "just before {seat} draws", pl: "tuż przed tym, jak {seat} dobierze kartę"}
  take of draw: {en: "when {seat} chooses to draw", pl: "gdy {seat} postanawia dobrać"}
  look of draw: {en: "when {seat} has drawn", pl: "gdy {seat} dobierze kartę"}
  may pass: {en: pass, pl: spasować}
  hand_on of pass: {en: "when {seat} passes", pl: "gdy {seat} pasuje"}
  may accept: {en: accept an attack, pl: przyjąć atak}
  begin of accept: {en: "just before {seat} accepts an attack", pl: "tuż przed tym, jak {seat} przyjmie atak"}
  serve of accept: {en: "when {seat} accepts an attack", pl: "gdy {seat} przyjmuje atak"}
  catch: {en: "{seat} catches {target}", pl: "{seat} łapie {target.accusative}"}
  may catch: {en: "catch {target}", pl: "złapać {target.accusative}"}
  slap: {en: "{seat} is the last to slap the pile", pl: "{seat} uderza w stos ostatni"}
  may slap: {en: be found the slowest to slap, pl: zostać uznany za najwolniejszego}
  speak: {en: "{seat} breaks the silence", pl: "{seat} przerywa ciszę"}
  may speak: {en: be penalised for speaking, pl: zostać ukarany za odezwanie się}
  break_rule: {en: "{seat} breaks the invented rule", pl: "{seat} łamie wymyśloną zasadę"}
  may break_rule: {en: be penalised for breaking the invented rule, pl: zostać ukarany za złamanie wymyślonej zasady}

  hands of deal: {en: at the start of the deal, pl: gdy zaczyna się rozdanie}
  turn_up of deal: {en: once the hands are dealt, pl: gdy karty zostaną rozdane}
  begin of deal: {en: once the first card is turned up, pl: gdy pierwsza karta zostanie odkryta}
  opening of deal: {en: before the first turn, pl: zanim zacznie się pierwsza tura}
  aftermath of deal: {en: as the first turn begins, pl: gdy zaczyna się pierwsza tura}

  takes: {en: "{who} draws {count.cards}", pl: "{who} dobiera {count.cards}"}
  first of takes: {en: "when {who} has cards to draw", pl: "gdy {who} ma dobrać karty"}
  refill of takes: {en: "when {who} has drawn as far as the draw pile allows", pl: "gdy {who} dobierze tyle, na ile pozwala stos doboru"}
  rest of takes: {en: "when {who} goes on drawing, after any reshuffle", pl: "gdy {who} kończy dobierać, po ewentualnym tasowaniu"}
  count: {en: the number of cards due, pl: liczba należnych kart|liczby należnych kart|liczbę należnych kart}
  owed: {en: the number of cards still owed, pl: liczba brakujących kart|liczby brakujących kart|liczbę brakujących kart}
  emptying: {en: the draw takes the last card of the draw pile, pl: dobranie wyczerpuje stos doboru}
  gives_in: {en: "{who} gives in to the attack", pl: "{who} ponosi karę za atak"}
  ends_turn: {en: "{who} ends their turn", pl: "{who} kończy turę"}
  begins_turn: {en: "{who} begins a turn", pl: "{who} zaczyna turę"}

  turn: {en: the player to move, pl: aktywny gracz|aktywnego gracza}
  turn is X: {en: "{value} is to move", pl: "trwa tura {value.genitive}"}
  turn is not X: {en: "{value} is not to move", pl: "nie jest to tura {value.genitive}"}
  set turn to X: {en: "the turn goes to {value}", pl: "kolej przechodzi na {value.accusative}"}
  colour: {en: the colour to match, pl: obowiązujący kolor|obowiązującego koloru|obowiązujący kolor}
  colour is none: {en: there is no colour to match, pl: nie obowiązuje żaden kolor}
  colour is not none: {en: there is a colour to match, pl: obowiązuje jakiś kolor}
  colour is X: {en: "{value} is to be matched", pl: "obowiązuje {value}"}
  set colour to X: {en: "{value} becomes the colour to match", pl: "odtąd obowiązuje {value}"}
  direction: {en: the direction of play, pl: kierunek gry|kierunku gry|kierunek gry}
  direction is clockwise: {en: play goes clockwise, pl: gra toczy się w lewo}
  direction is counterclockwise: {en: play goes counterclockwise, pl: gra toczy się w prawo}
  set direction to clockwise: {en: play goes clockwise from now on, pl: odtąd gra toczy się w lewo}
  set direction to counterclockwise: {en: play goes counterclockwise from now on, pl: odtąd gra toczy się w prawo}
  winner: {en: the winner, pl: zwycięzca|zwycięzcy|zwycięzcę}
  winner is nobody: {en: nobody has won yet, pl: nikt jeszcze nie wygrał}
  winner is not nobody: {en: somebody has won, pl: ktoś już wygrał}
  winner is X: {en: "{value} has won", pl: "wygrał {value}"}
  set winner to nobody: {en: nobody wins yet, pl: nikt jeszcze nie wygrywa}
  set winner to X: {en: "{value} wins", pl: "{value} wygrywa"}

  attack: {en: the value of the attacking card, pl: wartość atakującej karty|wartości atakującej karty|wartość atakującej karty}
  attack is none: {en: no attack is waiting, pl: nie trwa żaden atak}
  attack is not none: {en: an attack is waiting, pl: trwa atak}
  attack is X: {en: "{value} is attacking", pl: "trwa atak {value.genitive}"}
  set attack to none: {en: the attack is over, pl: atak się kończy}
  set attack to X: {en: "{value} now attacks", pl: "odtąd trwa atak {value.genitive}"}
  attack_size: {en: the size of the attack, pl: siła ataku|siły ataku|siłę ataku}
  add 1 to attack_size: {en: the attack grows by one, pl: siła ataku rośnie o jeden}
  set attack_size to 0: {en: the size of the attack goes back to 0, pl: siła ataku spada do zera}
  set attack_size to X: {en: "the size of the attack is {value}", pl: "siła ataku wynosi {value}"}
  has_drawn: {en: there has been a draw in this turn, pl: w tej turze już dobierano}
  set has_drawn to yes: {en: that counts as the draw of this turn, pl: liczy się to jako dobranie w tej turze}
  not has_drawn: {en: there has been no draw in this turn, pl: w tej turze jeszcze nie dobierano}
  set has_drawn to no: {en: the draw is free again, pl: znów wolno dobrać}
  drawn: {en: the drawn card, pl: dobrana karta|dobranej karty|dobraną kartę}
  drawn is none: {en: the draw found no card, pl: nie udało się dobrać karty}
  drawn is not none: {en: the draw found a card, pl: udało się dobrać kartę}
  set drawn to X: {en: "{value} counts as the drawn card", pl: "za dobraną uważa się {value.accusative}"}
  forgetful: {en: the player who can be caught, pl: zapominalski|zapominalskiego}
  forgetful is X: {en: "{value} can be caught", pl: "{value} jest zapominalskim"}
  set forgetful to nobody: {en: the chance to catch is over, pl: szansa na złapanie mija}
  set forgetful to X: {en: "{value} can now be caught", pl: "{value} zostaje zapominalskim"}
  laid_by: {en: the player who laid the top card, pl: autor ostatniego zagrania|autora ostatniego zagrania}
  laid_by is X: {en: "{value} laid the top card", pl: "{value} sam położył wierzchnią kartę"}
  set laid_by to X: {en: "it is remembered that {value} laid the top card", pl: "zapamiętuje się, że wierzchnią kartę położył {value}"}
  just_played: {en: the top card has only just been played, pl: wierzchnią kartę dopiero co zagrano}
  set just_played to yes: {en: the top card counts as just played, pl: wierzchnią kartę uważa się za dopiero co zagraną}
  set just_played to no: {en: the top card no longer counts as just played, pl: wierzchniej karty nie uważa się już za dopiero co zagraną}
  silencer: {en: the player who imposed the silence, pl: nakazujący ciszę|nakazującego ciszę}
  silencer is not nobody: {en: a silence is in force, pl: obowiązuje cisza}
  silencer is X: {en: "{value} imposed the silence", pl: "ciszę nakazał {value}"}
  set silencer to nobody: {en: the silence ends, pl: cisza się kończy}
  set silencer to X: {en: "{value} imposes a silence", pl: "{value} nakazuje ciszę"}
  slap_due: {en: a slap is due, pl: trzeba uderzyć w stos}
  not slap_due: {en: no slap is due, pl: nie trzeba uderzać w stos}
  set slap_due to yes: {en: a slap becomes due, pl: trzeba uderzyć w stos}
  set slap_due to no: {en: the slap is over, pl: na tym uderzanie się kończy}
  set rule_invented to yes: {en: an invented rule comes into force, pl: zaczyna obowiązywać wymyślona zasada}
  rule_invented: {en: an invented rule is in force, pl: obowiązuje wymyślona zasada}

  next: {en: "the next player after {who}", pl: "sąsiad {who.genitive} w kierunku gry|sąsiada {who.genitive} w kierunku gry"}
  matching: {en: "{card} matches", pl: "{card} pasuje"}
  not matching: {en: "{card} does not match", pl: "{card} nie pasuje"}
  answering: {en: "{card} answers the attack", pl: "{card} podbija atak"}
  defenceless: {en: "{who} has no answer to the attack", pl: "{who} nie ma czym podbić"}
  numbered: {en: "{card} is a number", pl: "{card} jest liczbą"}
  not numbered: {en: "{card} is a special card", pl: "{card} jest kartą specjalną"}
