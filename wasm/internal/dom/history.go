//go:build js

package dom

import "time"

const historyRetry = time.Second

// A History is the browser's list of addresses. Browsers ration changes to it: past about a hundred in ten
// seconds, some throw and others do nothing. The last address that was refused is then tried again.
type History struct {
	retry *time.Timer
	// owesEntry is set if a refused address was to be a new entry.
	owesEntry bool
}

// Navigate shows an address without loading it.
func (h *History) Navigate(address string, replace bool) {
	if h.retry != nil {
		h.retry.Stop()
	}
	shown, push := Address(), h.owesEntry || !replace
	if h.owesEntry = false; window.Get("URL").New(address, shown).Get("href").String() == shown {
		return
	}
	if changeHistory(address, push) != nil || Address() == shown {
		h.owesEntry = push
		h.retry = time.AfterFunc(historyRetry, func() {
			if Address() == shown { // or else the learner has gone elsewhere
				h.Navigate(address, replace)
			}
		})
	}
}

func changeHistory(address string, push bool) (err error) {
	defer catch(&err)
	method := "replaceState"
	if push {
		method = "pushState"
	}
	window.Get("history").Call(method, nil, "", address)
	return nil
}
