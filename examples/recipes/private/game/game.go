// Package game stands for an engine whose state is private.
package game

type Game struct{ turn int }

func (g *Game) Pass() { g.turn++ }
