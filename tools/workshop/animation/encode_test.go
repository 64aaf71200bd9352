package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"testing"
	"time"
)

func TestAFilmHoldsOnlyWhatChanges(t *testing.T) {
	red := color.RGBA{R: 200, A: 255}
	dotAt := func(x int) frame {
		picture := image.NewRGBA(image.Rect(0, 0, 9, 9))
		draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
		picture.Set(x, 4, red)
		return frame{picture, 50 * time.Millisecond}
	}
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, encode([]frame{dotAt(1), dotAt(3), dotAt(3)})); err != nil {
		t.Fatal(err)
	}
	film, err := gif.DecodeAll(&file)
	if err != nil {
		t.Fatal(err)
	}
	second := film.Image[1]
	got := fmt.Sprint(film.Delay, second.Rect, second.At(1, 4), second.At(2, 4), second.At(3, 4))
	if want := "[5 10] (1,4)-(4,5) {255 255 255 255} {0 0 0 0} {200 0 0 255}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
