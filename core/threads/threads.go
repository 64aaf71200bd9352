// Package threads holds the threads of a driver program.
package threads
