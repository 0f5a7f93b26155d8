# Written down by a model that had read only the leaflet, and not corrected afterwards.
deal: {players: 4, starter: 0}
table:
  top: blue-2
  hands:
    - [blue-baleryna, green-1, green-baleryna, red-1, orange-5, orange-4, blue-0, red-5]
    - [blue-4, barwnik, green-0, green-6, red-7, orange-0, orange-1, blue-3]
    - [blue-6, green-5, red-6, orange-7, blue-1, red-0, red-2, green-3]
    - [blue-4, barwnik, green-2, red-3, orange-3, orange-2, blue-7, blue-3]
actions:
  - 0 plays blue-baleryna
  - 3 plays blue-4
  - 1 plays blue-4
  - 2 plays blue-6
  - 1 plays barwnik naming red
  - 3 plays barwnik naming green
  - 0 plays green-1
  - 3 plays green-2
  - 2 plays green-5
  - 1 plays green-0
  - 0 plays green-baleryna
  - 1 plays green-6
  - 2 plays red-6
  - 3 plays red-3
  - 0 plays red-1
  - 1 plays red-7
  - 2 plays orange-7
  - 3 plays orange-3
  - 0 plays orange-5
  - 1 plays orange-0
  - {do: 2 draws, gets: [orange-6]}
  - 2 passes
  - 3 plays orange-2
  - 0 plays orange-4
  - 1 plays orange-1
  - {do: 2 catches 1, gets: [red-4, green-4, green-7]}
  - 2 plays blue-1
  - 3 plays blue-7 calling
  - 0 plays blue-0 calling
  - 1 plays blue-3
  - 3 plays blue-3
expect: {winner: 3}
