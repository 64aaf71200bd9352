package main

import (
	"fmt"
	"io"
	"os"
	"strconv"
)

// maxTextBytes keeps a file given by mistake from filling memory.
const maxTextBytes = 16 << 20

// A console holds a command's standard streams. Results go to out, and messages to err.
type console struct {
	in       io.Reader
	out, err io.Writer
}

// readFile returns the bytes of the named file, or of standard input if the name is "-".
func (c *console) readFile(name string) (string, error) {
	source := c.in
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return "", err
		}
		defer file.Close()
		source = file
	}
	text, err := io.ReadAll(io.LimitReader(source, maxTextBytes+1))
	if err != nil {
		return "", err
	}
	if len(text) > maxTextBytes {
		return "", fmt.Errorf("%s: larger than the limit of %d MiB", displayName(name), maxTextBytes>>20)
	}
	return string(text), nil
}

// report prints "FILE:LINE:COL: text". A line or column of zero is left out.
func (c *console) report(file string, line, column int, text string) {
	place := displayName(file)
	if line > 0 {
		place += ":" + strconv.Itoa(line)
		if column > 0 {
			place += ":" + strconv.Itoa(column)
		}
	}
	fmt.Fprintln(c.err, harmless(place+": "+text))
}

// warn prints a message that belongs to no file.
func (c *console) warn(text string) {
	fmt.Fprintln(c.err, "stagewalk:", harmless(text))
}

// displayName is what messages call a FILE argument.
func displayName(file string) string {
	if file == "-" {
		return "<stdin>"
	}
	return file
}
