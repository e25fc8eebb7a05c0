//go:build !purego

package kernel

// assembly returns the NEON code, which every arm64 CPU can run.
func assembly() []*code {
	return []*code{{
		set:     NEON,
		tall:    routines{tallLinearNEON, tallLogisticNEON},
		wide:    routines{wideLinearNEON, wideLogisticNEON},
		sigmoid: sigmoidNEON,
		read:    readNEON,
		tiles: &Tiles{
			Rows: 4, WidthStep: 4, lanes: 2,
			outer: [...]outerRoutine{outer1NEON, outer2NEON, outer3NEON},
			dots:  dotsNEON, scaledSum: scaledSumNEON,
			spreadNarrow: spread1NEON, spreadWide: spread3NEON,
		},
	}}
}
