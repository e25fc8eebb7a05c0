package main

import (
	"fmt"
	"slices"

	"example.com/vecgrad/internal/format"
	"example.com/vecgrad/internal/peers"
	"example.com/vecgrad/internal/timing"
)

func (g *generator) roofline() timing.Roofline {
	roof, ok := g.runs["second"][0].Roofline()
	if !ok {
		panic("the run of the second ladder has no roofline")
	}
	return roof
}

func (g *generator) peak() string { return fmt.Sprintf("%.0f GFLOP/s", g.roofline().Peak/1e9) }

func (g *generator) readRate() string { return format.Rate(g.roofline().ReadRate) }

// ridge returns the operations for each byte at which the two parts of the roof meet.
func (g *generator) ridge() string {
	return fmt.Sprintf("%.1f", g.roofline().Peak/g.roofline().ReadRate)
}

// speed returns a contender's GFLOP/s.
func (g *generator) speed(name, impl string) string {
	result := g.result(name, impl)
	return fmt.Sprintf("%.1f", result.Rate(result.Series[0]).Median/1e9)
}

// ofRoof returns a contender's share of what the roofline allows.
func (g *generator) ofRoof(name, impl string) string {
	result := g.result(name, impl)
	return format.Percent(result.Rate(result.Series[0]).Median / g.roofline().At(result.Intensity()))
}

// softmaxLead returns the top rung's mean lead over the best library, with up to 26 classes.
func (g *generator) softmaxLead() string { return g.softmaxOver(peers.Libraries()...) }

func (g *generator) softmaxOverNumba() string { return g.softmaxOver(peers.Numba) }

func (g *generator) softmaxOver(others ...string) string {
	leads := g.sweeps["peers softmax"].Leads("parallel", others...)
	if len(leads) != peerShapes {
		panic("the run of softmax with the peers lacks some shapes")
	}
	return format.Times(timing.MeanLead(slices.DeleteFunc(leads, func(lead timing.Lead) bool { return lead.K > 26 })))
}
