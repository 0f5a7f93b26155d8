//go:build conformance

package game

// Turn exists only in the adapter's build.
func (g *Game) Turn() *int { return &g.turn }
