// Sets a private field, lets the engine move, and prints the field.
package main

import (
	"fmt"

	"reach/game"
)

func main() {
	g := &game.Game{}
	*g.Turn() = 2
	g.Pass()
	fmt.Println(*g.Turn())
}
