package spark

import (
	"cmp"
	"compress/gzip"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A file is one that a source has opened.
type file struct {
	data.Entry
	text string
}

// A packing says whether a source unpacks a compressed file.
type packing bool

const (
	unpacked packing = true
	asStored packing = false
)

// open reads the files that a source's path names, or says why they cannot be had.
func (c *call) open(how packing) ([]file, *data.Gap) {
	d, name, most := c.host.disk, c.path(), c.Limits().Bytes
	problem := func(message vocab.Message) *data.Gap { return &data.Gap{At: c.Span, Message: message} }
	if folder, written := d.folderAt(name); written && folder.gap != nil {
		return nil, folder.gap
	}
	arg := c.pathArg()
	if _, known := value.Current(arg.Value).(value.Str); !known {
		return nil, problem(vocab.Say("rows.unknownPath", vocab.Code(name)))
	}
	entries, missing := data.Find(d, name)
	if entries == nil && (missing != "" || name == "") {
		return nil, &data.Gap{At: c.Span, Message: vocab.Say("rows.missingFile", vocab.Code(missing)), Path: missing}
	}
	tooLarge := &data.Gap{At: c.Span, Message: vocab.Say("rows.limit.file", vocab.Code(name), vocab.Bytes(most)), Limit: true}
	var size int64
	for _, entry := range entries {
		if size += entry.Size; entry.Folder {
			return nil, problem(vocab.Say("rows.nestedFolder", vocab.Code(entry.Path)))
		}
	}
	if size > int64(most) {
		return nil, tooLarge
	}
	if folder, exists := d.Stat(data.CleanPath(name)); exists && folder.Folder && len(entries) > 1 {
		c.Note(&data.Gap{At: c.Span, Message: vocab.Say("rows.folderOrder")})
	}
	files := make([]file, len(entries))
	for i, entry := range entries {
		text, err := d.Read(entry.Path)
		if extension := path.Ext(entry.Path); how == unpacked && err == nil && extension == ".gz" {
			text, err = gunzip(text, most+1)
		} else if how == unpacked && (unsplittable(entry.Path) || extension == ".bz2") {
			return nil, problem(vocab.Say("rows.notText", vocab.Code(entry.Path)))
		}
		if err != nil {
			return nil, problem(vocab.Say("rows.unreadable", vocab.Code(entry.Path), vocab.Text(err.Error())))
		}
		if most -= len(text); most < 0 {
			return nil, tooLarge
		}
		files[i] = file{entry, text}
	}
	return files, nil
}

func gunzip(packed string, most int) (string, error) {
	reader, err := gzip.NewReader(strings.NewReader(packed))
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(io.LimitReader(reader, int64(most)))
	return string(text), err
}

// unread makes a source whose files cannot be had. Its partitions are assumed.
func (c *call) unread(class, operator string, minimum int, how layout, gap *data.Gap) *rdd.RDD {
	c.Note(gap)
	return c.sc.File(class, operator, c.path(), c.assumeSplits(minimum, how)).Lacks(gap)
}

func (h *Host) urlOf(name string) string { return "file:" + h.disk.Absolute(name) }

// packed makes a source that reads files whole, in partitions of about the bytes that goal gives for their total.
func (c *call) packed(class string, how packing, goal func(files, bytes int64) int64, content func(name, text string) data.Row) *rdd.RDD {
	files, gap := c.open(how)
	if gap != nil {
		return c.unread(class, c.Name, c.minPartitions(), wholeFiles, gap)
	}
	var total int64
	entries, texts := make([]data.Entry, len(files)), map[string]string{}
	for i, f := range files {
		entries[i], texts[f.Path], total = f.Entry, f.text, total+f.Size
	}
	packs := data.Pack(entries, goal(int64(len(files)), total))
	pairs := c.sc.File(class, c.Name, c.path(), len(packs)).Holds(func(p data.Part) data.Rows {
		var rows []data.Row
		for _, entry := range packs[p.Index] {
			p.Allow(len(texts[entry.Path]) / value.BytesPerRow)
			url := c.host.urlOf(entry.Path)
			rows = append(rows, p.Tuple(value.Str(url), content(url, texts[entry.Path])))
		}
		return data.Of(rows...)
	})
	pairs.Source.Size = func(partition int) (size data.Amount) {
		for _, entry := range packs[partition] {
			size = data.Amount{Rows: size.Rows + 1, Bytes: size.Bytes + int64(len(texts[entry.Path]))}
		}
		return size
	}
	return pairs
}

func wholeTextFiles(c *call) *rdd.RDD {
	partitions := int64(c.minPartitions())
	share := func(_, bytes int64) int64 { return (bytes + partitions - 1) / partitions }
	return c.packed("WholeTextFileRDD", unpacked, share, func(_, text string) data.Row { return value.Str(data.Decode(text)) }).Map("map").Does(data.Unchanged)
}

// openCost is what Spark adds to each file's size when it packs files into partitions.
const openCost = 4 << 20

// binaryFiles counts the cost of opening each file when it aims at a size, but not when it packs them.
func binaryFiles(c *call) *rdd.RDD {
	partitions := int64(max(c.minPartitions(), c.sc.DefaultParallelism()))
	share := func(files, bytes int64) int64 { return min(128<<20, max(openCost, (bytes+files*openCost)/partitions)) }
	return c.packed("BinaryFileRDD", asStored, share, func(url, text string) data.Row {
		if c.host.python {
			return c.bytes(text)
		}
		toArray := value.Method(func(*value.Call) value.Value { return c.bytes(text) })
		return &object{typeName: "PortableDataStream", members: members{"toArray": toArray, "getPath": returns(value.Str(url))}}
	})
}

// bytes is Python's bytes, or Scala's Array[Byte].
func (c *call) bytes(text string) value.Value {
	if c.host.python {
		return c.Language().Literal(syntax.Bytes(text))
	} else if len(text) > c.Limits().Items {
		return c.TooLarge(c.Span)
	}
	array := &value.Seq{Class: "Array", Items: make([]value.Value, len(text)), Traits: &value.Traits{Item: value.Type{Name: "Byte"}}}
	for i := range len(text) {
		array.Items[i] = value.Int(int8(text[i]))
	}
	c.Spend(len(text) / stdlib.ItemsPerStep)
	return array
}

// binaryRecords has a partition for each file, since none that can be read here fills a block.
func binaryRecords(c *call) *rdd.RDD {
	files, gap := c.open(asStored)
	files = slices.DeleteFunc(files, func(f file) bool { return f.Size == 0 })
	length, _ := value.Whole(c.args["recordLength"].Value)
	if length < 1 || slices.ContainsFunc(files, func(f file) bool { return f.Size%length != 0 }) {
		gap = cmp.Or(gap, &data.Gap{At: c.Span, Message: vocab.Say("rows.recordLength")})
	}
	if gap != nil {
		return c.unread("NewHadoopRDD", c.Name, 1, splitFiles, gap).Map("map")
	}
	records := c.sc.File("NewHadoopRDD", c.Name, c.path(), len(files)).Holds(func(p data.Part) data.Rows {
		return func(yield func(data.Row) bool) {
			for rest := files[p.Index].text; rest != "" && yield(c.bytes(rest[:length])); rest = rest[length:] {
				p.Spend(1)
			}
		}
	})
	records.Source.Size = func(i int) data.Amount { return data.Amount{Rows: files[i].Size / length, Bytes: files[i].Size} }
	return records.Map("map").Does(data.Unchanged)
}

// readBack gives a source the rows that the program saved there in a binary format. Each
// file is taken to be too small to hold a second block, so its first split has all its rows.
func (c *call) readBack(source *rdd.RDD) *rdd.RDD {
	folder := c.host.disk.folders[data.CleanPath(c.path())]
	if !folder.binary || len(folder.parts) == 0 || source.NumPartitions%len(folder.parts) != 0 {
		return source.Lacks(&data.Gap{At: c.Span, Message: vocab.Say("rows.notSavedHere", vocab.Code(c.path()))})
	}
	if gap := data.Gather(folder.parts).Gap; gap != nil {
		return source.Lacks(gap)
	}
	splitsEach := source.NumPartitions / len(folder.parts)
	return source.Keeps(func(partition int) []data.Row {
		if partition%splitsEach > 0 {
			return nil
		}
		return folder.parts[partition/splitsEach].Rows
	})
}

func objectFile(c *call) *rdd.RDD {
	return c.readBack(c.sc.File("HadoopRDD", "sequenceFile", c.path(), c.assumeSplits(c.minPartitions(), splitFiles))).Map("flatMap").Does(data.Unchanged)
}

// local reads a collection of the driver's, as it is now.
func (c *call) local(arg value.Arg) (rows data.Partition) {
	if length, known := value.Len(arg.Value); known && length > int64(c.Limits().Items) {
		return data.Partition{Gap: c.tooManyRows()}
	}
	c.host.language.at = arg.Span
	if value.IsUnknown(arg.Value) {
		return data.Partition{Gap: value.GapOf(arg.Span, arg.Value)}
	}
	items, known := c.Language().InOrder(arg.Value)
	if !known {
		return data.Partition{Gap: value.GapOf(arg.Span, arg.Value)}
	}
	c.Allow(len(items))
	return data.Partition{Rows: slices.Collect(data.Changed(data.Of(items...), c.Copy))}
}

func (c *call) tooManyRows() *data.Gap {
	return &data.Gap{At: c.Span, Message: vocab.Say("rows.limit.rows", vocab.Number(c.Limits().Items)), Limit: true}
}

// generating is the pipe that gives each of so many partitions its stretch of a range, which is never held whole.
func (c *call) generating(numbers value.Value, partitions int) data.Pipe {
	r, known := numbers.(value.Range)
	if !known {
		return data.Unknowable(value.GapOf(c.Span, numbers))
	} else if r.Count > int64(c.Limits().Items) {
		return data.Unknowable(c.tooManyRows())
	}
	return func(p data.Part, _ data.Rows) data.Rows {
		return func(yield func(data.Row) bool) {
			from, to := rdd.Stretch(r.Count, p.Index, partitions)
			p.Allow(int(to - from))
			for i := from; i < to && yield(r.At(i)); i++ {
				p.Spend(1)
			}
		}
	}
}
