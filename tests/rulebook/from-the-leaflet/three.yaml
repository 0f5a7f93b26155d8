# Written down by a model that had read only the leaflet, and not corrected afterwards.
deal: {players: 3, starter: 0}
table:
  top: green-3
  hands:
    - [green-7, green-chrapek, red-milczek, red-stompek, red-zarlok, blue-5, orange-6, barwnik]
    - [red-chrapek, red-bystrzak, blue-zarlok, barwnik, orange-2, green-0, green-1, blue-7]
    - [green-7, red-2, orange-1, orange-4, blue-0, blue-2, green-4, green-5]
actions:
  - 0 plays green-7
  - 2 plays green-7
  - 0 plays green-chrapek
  - 1 plays red-chrapek
  - 2 accepts
  - 0 plays red-milczek
  - {do: 2 speaks, gets: [red-0, red-1]}
  - {do: 1 draws, gets: [red-4]}
  - 1 plays red-4
  - {do: 2 draws, gets: [blue-1]}
  - 2 passes
  - 0 plays red-stompek
  - {do: 1 slaps last, gets: [orange-0, orange-3]}
  - 1 plays red-bystrzak
  - {do: 2 breaks the rule, gets: [red-5, red-6]}
  - 2 plays red-2
  - 0 plays red-zarlok
  - 1 plays blue-zarlok
  - {do: 2 accepts, gets: [blue-3, blue-4, blue-6, green-2, green-6, orange-7]}
  - 0 plays blue-5
  - 1 plays barwnik naming orange
  - 2 plays orange-1
  - 0 plays orange-6 calling
  - 1 plays orange-2
  - 2 plays orange-4
  - 0 plays barwnik naming red
expect: {winner: 0}
