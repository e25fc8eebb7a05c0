// Package vecgrad defines one job, the gradient of linear and logistic
// regression. The packages from impl1_loops on do that job in several ways.
// Each way is a rung of a ladder, and adds one idea to the rung below.
//
// There are n samples and m features. A 1 stands in front of each sample and
// the intercept in front of the weights, so X is n×(m+1) with one sample a
// row, w has m+1 entries, and z = Xw.
//
//	Model     Prediction h   Loss J                                Gradient ∇J
//	Linear    z              (h − y)ᵀ(h − y) / n                   (2/n) Xᵀ(h − y)
//	Logistic  1/(1+exp(−z))  −[yᵀ ln h + (1 − y)ᵀ ln(1 − h)] / n   (1/n) Xᵀ(h − y)
//
// Make a [Problem] from your data, and hand it to the New of any rung to get
// a [Gradient].
package vecgrad
