format: 1
deal: {players: 2}
times: 200
