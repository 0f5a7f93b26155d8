patches: [{constants: {hand_size: 3}}]
deal: {players: 2}
expect: {hand_sizes: [3, 3]}
