# Seat 2 takes a card of the same value for a copy.
table:
  top: blue-3
  hands: [[blue-5, red-1, red-2], [red-3], [green-5, red-4, red-6]]
actions:
  - 0 plays blue-5
  - 2 plays green-5
