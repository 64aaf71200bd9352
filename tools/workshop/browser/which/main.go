// Which prints the path of the browser that the tests use.
package main

import (
	"fmt"
	"os"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

func main() {
	path, err := browser.Find()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Println(path)
}
