# The rulebook's own words. {n|…} takes the plural forms, as in a ruleset; %(name)s is filled in by the caller.
title: {en: "%(game)s: the rules", pl: "%(game)s: zasady gry"}
made_from:
  en: "Generated from the ruleset %(name)s by the command “prosiaki rules”."
  pl: "Tekst utworzony z zestawu zasad %(name)s poleceniem „prosiaki rules”."
one_page:
  en: The only printed source is one page of the Prosiaki rulebook. A mark on each rule and note says where it comes from.
  pl: Jedynym drukowanym źródłem jest jedna strona instrukcji gry Prosiaki. Oznaczenie przy każdej zasadzie i uwadze mówi, skąd ona pochodzi.
seating:
  en: Seats are numbered clockwise from 0. Sentences and examples follow the default rulings unless they say otherwise.
  pl: Graczy numerujemy od 0, zgodnie z ruchem wskazówek zegara, czyli w lewo. Opisy i przykłady zakładają domyślne rozstrzygnięcia, o ile nie podano inaczej.
variant: {en: "Played with the variant %(name)s. %(departure)s", pl: "Obowiązuje wariant %(name)s. %(departure)s"}
contents: {en: Contents, pl: Spis treści}

marks: {en: Source marks, pl: Oznaczenia źródeł}
mark.printed: {en: printed, pl: z instrukcji}
mark.inferred: {en: inferred, pl: wywnioskowane}
mark.convention: {en: convention, pl: umowne}
mark.ruling: {en: ruling, pl: rozstrzygnięcie}
mark.variant: {en: variant, pl: wariant}
mark.house: {en: house, pl: domowe}
means.printed:
  en: The printed rules say so, under the heading given. The wording is ours.
  pl: Tak mówi drukowana instrukcja, w podanym rozdziale. Sformułowanie jest nasze.
means.inferred:
  en: The page leaves a gap, which we fill from other editions of the game.
  pl: Strona instrukcji o tym milczy, więc lukę uzupełniamy na podstawie innych wydań gry.
means.convention:
  en: No source settles it, and a program cannot do without an answer. The choice is ours.
  pl: Żadne źródło tego nie określa, a program potrzebuje odpowiedzi. Wybór jest nasz.
means.ruling:
  en: The rules can be read in more than one way. Any listed answer is right, if it is kept to.
  pl: Zasady można tu rozumieć różnie. Każda z podanych odpowiedzi jest poprawna, jeśli stosuje się ją konsekwentnie.
means.variant:
  en: A knowing departure from the rules, switched on by its name.
  pl: Świadome odstępstwo od zasad, włączane przez podanie jego nazwy.
means.house:
  en: Added or changed by a house rule.
  pl: Dodane lub zmienione przez zasady domowe.
heading: {en: "“%(heading)s”", pl: "„%(heading)s”"}
changed_constant:
  en: "A house rule sets %(name)s to %(value)s. That number does not come from the source above."
  pl: "Zasada domowa nadaje stałej %(name)s wartość %(value)s. Ta liczba nie pochodzi z podanego źródła."
changed_definition:
  en: "A house rule redefines %(name)s, which prevails over the sentence above."
  pl: "Zasada domowa zmienia definicję %(name)s, ważniejszą od powyższego opisu."
changed_deck:
  en: A house rule has changed the deck or the number of players.
  pl: Zasada domowa zmienia skład talii lub liczbę graczy.
changed_ruling:
  en: "Settled otherwise here, and this prevails over the sentence above. %(question)s %(answer)s"
  pl: "Tu obowiązuje inne rozstrzygnięcie, ważniejsze od powyższego opisu. %(question)s %(answer)s"
changed_by: {en: "Amended by %(rule)s: %(sentence)s", pl: "Zmienia to zasada %(rule)s: %(sentence)s"}

group.setup: {en: Setting up, pl: Przygotowanie gry}
group.turn: {en: A turn, pl: Przebieg tury}
group.call: {en: The call, pl: Okrzyk}
group.intercept: {en: Intercepting, pl: Przechwytywanie}
group.stack: {en: Attacks, pl: Ataki i podbijanie}
group.card: {en: Special cards, pl: Karty specjalne}
group.pile: {en: The piles, pl: Stosy kart}
group.win: {en: Winning, pl: Wygrana}
group.table: {en: Always true, pl: Zasady ogólne}
group.score: {en: Scoring, pl: Punktacja}
group.house: {en: House rules, pl: Zasady domowe}
group.: {en: Other rules, pl: Pozostałe zasady}

deck: {en: The deck, pl: Talia}
deck_size: {en: "{n|card|cards} in all.", pl: "Razem {n|karta|karty|kart}."}
card: {en: Card, pl: Karta}
each_colour: {en: "{n} in each colour", pl: "po {n} w każdym kolorze"}
total: {en: In all, pl: Razem}
constants: {en: Constants, pl: Stałe}

formal: {en: Condition and effect, pl: Warunek i skutek}
allow: {en: allowed if, pl: "dozwolone, gdy"}
require: {en: refused unless, pl: wymaga}
when: {en: when, pl: gdy}
then: {en: do, pl: wykonaj}
step: {en: at step, pl: w kroku}
instead_of: {en: in place of, pl: zamiast}
waive: {en: lifts the conditions of, pl: znosi wymagania zasady}
with: {en: also true if, pl: "zachodzi też, gdy"}
is: {en: is, pl: to}
law: {en: every game is bound by the law, pl: w każdej grze obowiązuje prawo}
always: {en: always, pl: zawsze}
claim.accepted: {en: after an accepted, pl: po dozwolonym działaniu}
claim.refused: {en: after a refused, pl: po odrzuconym działaniu}
claim.any: {en: after any attempt at, pl: po każdej próbie}
except: {en: not claimed, pl: z wyłączeniem}
premises: {en: in premise, pl: przesłanki}
given: {en: given, pl: przy założeniu}
holds: {en: then, pl: zachodzi}

rulings: {en: Rulings, pl: Rozstrzygnięcia}
theorem: {en: Theorem, pl: Twierdzenie}
other_rulings: {en: Other rulings, pl: Pozostałe rozstrzygnięcia}
default: {en: default, pl: domyślnie}
settled: {en: settled by this ruleset, pl: ustalone w tym zestawie zasad}
theorems: {en: Theorems, pl: Twierdzenia}
theorems_are:
  en: These are claims about every game. Run “prosiaki prove” on this ruleset to learn whether they hold.
  pl: Twierdzenia dotyczą każdej rozgrywki. Czy są prawdziwe dla tego zestawu zasad, sprawdza polecenie „prosiaki prove”.

glossary: {en: Glossary, pl: Słowniczek}
glossary.actions: {en: Actions, pl: Działania}
glossary.events: {en: Events, pl: Zdarzenia}
glossary.variables: {en: Variables, pl: Zmienne}
glossary.definitions: {en: Definitions, pl: Definicje}
glossary.history: {en: What the theorems remember, pl: Zmienne pomocnicze twierdzeń}
fields: {en: fields, pl: pola}
steps: {en: steps, pl: kroki}
type: {en: type, pl: typ}
each_seat: {en: "type, for each seat", pl: "typ, dla każdego gracza"}
after: {en: after, pl: po}

examples: {en: Examples, pl: Przykłady}
seat: {en: "seat %(seat)s", pl: "gracz %(seat)s"}
seat_object: {en: "seat %(seat)s", pl: "gracza %(seat)s"}
card_object: {en: "%(card)s", pl: "kartę „%(card)s”"}
dealt: {en: "A deal for {n|player|players}; seat %(seat)s starts.", pl: "Rozdanie dla {n|gracza|graczy|graczy}; zaczyna gracz %(seat)s."}
under: {en: "Under the rulings: %(rulings)s.", pl: "Przy rozstrzygnięciach: %(rulings)s."}
refused: {en: "%(action)s: refused by %(rule)s.", pl: "%(action)s: zabrania tego %(rule)s."}
gets: {en: "Seat %(seat)s gets %(cards)s.", pl: "Gracz %(seat)s dostaje %(cards)s."}
and_gets: {en: "%(action)s and gets %(cards)s.", pl: "%(action)s i dostaje %(cards)s."}
cards_object: {en: "{n|card|cards}", pl: "{n|kartę|karty|kart}"}
many_cards: {en: "{n|card|cards}", pl: "{n|karta|karty|kart}"}
result: {en: "Afterwards,", pl: Na koniec}
nobody: {en: nobody, pl: nikt}
key.hand_sizes: {en: cards in the hands, pl: liczba kart w rękach}
key.draw_pile_size: {en: cards in the draw pile, pl: liczba kart w stosie doboru}
key.play_pile_size: {en: cards in the play pile, pl: liczba kart w stosie gry}
key.top: {en: top card, pl: wierzchnia karta}
