format: 1
extends: prosiaki
actions:
  knock:
    move: true
    fields:
      wish: {type: colour or none, listed: true}
rules:
  - id: house.knock
    text: The mover may knock on the table.
    clauses: [{action: knock, allow: seat is turn}]
