//go:build js

package dom

import "syscall/js"

// Files is what the learner chose or dropped.
type Files struct {
	List js.Value // an array of File
	// Entries is an array of FileSystemEntry, which can also be folders. Only a drop has them.
	Entries js.Value
}

// Read returns one file's name and up to limit bytes. Only a goroutine of our own may call it.
func (f Files) Read(index, limit int) (name string, content []byte, err error) {
	defer catch(&err)
	file := f.List.Index(index)
	name = file.Get("name").String()
	buffer, err := await(file.Call("slice", 0, limit).Call("arrayBuffer"))
	if err != nil {
		return name, nil, err
	}
	return name, Bytes(buffer), nil
}

// Bytes copies an ArrayBuffer.
func Bytes(buffer js.Value) []byte {
	content := make([]byte, buffer.Get("byteLength").Int())
	js.CopyBytesToGo(content, window.Get("Uint8Array").New(buffer))
	return content
}

// Download saves bytes as a file.
func Download(name, mediaType, content string) { save(name, blob(mediaType, content)) }

// DownloadPNG saves an SVG picture as a PNG file. Only a goroutine of our own may call it.
func DownloadPNG(name, svg string) (err error) {
	defer catch(&err)
	image := window.Get("Image").New()
	image.Set("src", "data:image/svg+xml,"+window.Call("encodeURIComponent", svg).String())
	if _, err := await(image.Call("decode")); err != nil {
		return err
	}
	const longestSide = 8192 // every browser's canvas can hold this
	width, height := image.Get("width").Float(), image.Get("height").Float()
	scale := min(2, longestSide/max(width, height))
	canvas := window.Get("OffscreenCanvas").New(width*scale, height*scale)
	canvas.Call("getContext", "2d").Call("drawImage", image, 0, 0, width*scale, height*scale)
	png, err := await(canvas.Call("convertToBlob"))
	if err == nil {
		save(name, png)
	}
	return err
}

func blob(mediaType, content string) js.Value {
	bytes := window.Get("Uint8Array").New(len(content))
	js.CopyBytesToJS(bytes, []byte(content))
	return window.Get("Blob").New([]any{bytes}, map[string]any{"type": mediaType})
}

func save(name string, blob js.Value) {
	link := document.Call("createElement", "a")
	link.Set("href", window.Get("URL").Call("createObjectURL", blob))
	link.Set("download", name)
	link.Call("click")
	window.Get("URL").Call("revokeObjectURL", link.Get("href"))
}
