// Package yours is where you work. Each file is right but slow: rewrite it, and
// check it with "go run ./exercises NAME".
package yours
