package main

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"slices"
	"time"
)

// A frame is a picture, and how long it is shown.
type frame struct {
	picture image.Image
	lasts   time.Duration
}

// encode keeps a film small: all frames share a palette, and each holds only the pixels that changed.
func encode(frames []frame) *gif.GIF {
	const unchanged = 0
	opaque, bounds := commonColours(frames), frames[0].picture.Bounds()
	palette := append(color.Palette{unchanged: color.Transparent}, opaque...)
	film := &gif.GIF{Config: image.Config{ColorModel: palette, Width: bounds.Dx(), Height: bounds.Dy()}}
	shown, indexes := image.NewPaletted(bounds, palette), map[color.RGBA]uint8{}
	for _, f := range frames {
		changes, changed := image.NewPaletted(bounds, palette), image.Rectangle{}
		eachPixel(f.picture, func(x, y int, c color.RGBA) {
			if indexes[c] == unchanged {
				indexes[c] = uint8(1 + opaque.Index(c))
			}
			if index := indexes[c]; index != shown.ColorIndexAt(x, y) {
				shown.SetColorIndex(x, y, index)
				changes.SetColorIndex(x, y, index)
				changed = changed.Union(image.Rect(x, y, x+1, y+1))
			}
		})
		if !changed.Empty() {
			film.Image, film.Delay = append(film.Image, changes.SubImage(changed).(*image.Paletted)), append(film.Delay, 0)
		}
		film.Delay[len(film.Delay)-1] += int(f.lasts / (10 * time.Millisecond))
	}
	return film
}

// commonColours returns the most used ones that fit a GIF beside transparency, without those that the eye would take for another.
func commonColours(frames []frame) (palette color.Palette) {
	uses := map[color.RGBA]int{}
	for _, f := range frames {
		eachPixel(f.picture, func(_, _ int, c color.RGBA) { uses[c]++ })
	}
	apart := func(a, b color.RGBA) int {
		return max(int(a.R)-int(b.R), int(b.R)-int(a.R), int(a.G)-int(b.G), int(b.G)-int(a.G), int(a.B)-int(b.B), int(b.B)-int(a.B))
	}
	byUse := slices.SortedFunc(maps.Keys(uses), func(a, b color.RGBA) int {
		return cmp.Or(uses[b]-uses[a], cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
	})
	for _, c := range byUse {
		// The first few are backgrounds, in which a small difference shows.
		if n := len(palette); n < 32 || n < 255 && apart(c, palette.Convert(c).(color.RGBA)) > 10 {
			palette = append(palette, c)
		}
	}
	return palette
}

func eachPixel(picture image.Image, visit func(x, y int, c color.RGBA)) {
	bounds := picture.Bounds()
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			visit(x, y, color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA))
		}
	}
}
