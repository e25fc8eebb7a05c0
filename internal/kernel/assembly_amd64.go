//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// assembly returns the code that this CPU can run, fastest first.
func assembly() (runnable []*code) {
	if cpu.X86.HasAVX512F {
		runnable = append(runnable, &code{
			set:     AVX512,
			tall:    routines{tallLinearAVX512, tallLogisticAVX512},
			wide:    routines{wideLinearAVX512, wideLogisticAVX512},
			sigmoid: sigmoidAVX512,
			read:    readAVX512,
			tiles: &Tiles{
				Rows: 8, WidthStep: 8, lanes: 8,
				outer: [...]outerRoutine{outer1AVX512, outer2AVX512, outer3AVX512},
				dots:  dotsAVX512, scaledSum: scaledSumAVX512,
				spreadNarrow: spread1AVX512, spreadWide: spread3AVX512,
			},
		})
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		runnable = append(runnable, &code{
			set:     AVX2,
			tall:    routines{tallLinearAVX2, tallLogisticAVX2},
			wide:    routines{wideLinearAVX2, wideLogisticAVX2},
			sigmoid: sigmoidAVX2,
			read:    readAVX2,
			tiles: &Tiles{
				Rows: 4, WidthStep: 4, lanes: 4,
				outer: [...]outerRoutine{outer1AVX2, outer2AVX2, outer3AVX2},
				dots:  dotsAVX2, scaledSum: scaledSumAVX2,
				spreadNarrow: spread1AVX2, spreadWide: spread3AVX2,
			},
		})
	}
	return runnable
}
