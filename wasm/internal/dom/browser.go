//go:build js

package dom

import (
	"fmt"
	"math/rand/v2"
	"syscall/js"
	"time"
)

// Address returns the page's address.
func Address() string { return window.Get("location").Get("href").String() }

// Language returns the browser's language.
func Language() string { return window.Get("navigator").Get("language").String() }

// PrefersDark reports the system's theme.
func PrefersDark() bool {
	return window.Call("matchMedia", "(prefers-color-scheme: dark)").Get("matches").Bool()
}

// A Storage is one of the browser's two stores.
type Storage string

const (
	Shared Storage = "localStorage"
	Tab    Storage = "sessionStorage"
)

// open fetches the store through a call, since only a call's exception can be caught.
func (s Storage) open() js.Value { return window.Get("Reflect").Call("get", window, string(s)) }

// Read returns everything in the store.
func (s Storage) Read() (items map[string]string, err error) {
	defer catch(&err)
	items = map[string]string{}
	store := s.open()
	for i := range store.Length() {
		key := store.Call("key", i)
		items[key.String()] = store.Call("getItem", key).String()
	}
	return items, nil
}

// Write stores a value, or removes an empty one.
func (s Storage) Write(key, value string) (err error) {
	defer catch(&err)
	if value == "" {
		s.open().Call("removeItem", key)
	} else {
		s.open().Call("setItem", key, value)
	}
	return nil
}

// Add stores a value unless its key has one.
func (s Storage) Add(key, value string) (err error) {
	defer catch(&err)
	if s.open().Call("getItem", key).IsNull() {
		return s.Write(key, value)
	}
	return nil
}

// Copy puts text on the clipboard. Only a goroutine of our own may call it.
func Copy(text string) (err error) {
	defer catch(&err)
	_, err = await(window.Get("navigator").Get("clipboard").Call("writeText", text))
	return err
}

// UniqueID returns the time followed by a random number, so that later ids sort later.
func UniqueID() string { return fmt.Sprintf("%d-%04d", time.Now().UnixMilli(), rand.IntN(10000)) }
