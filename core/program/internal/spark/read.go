package spark

import (
	"compress/gzip"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A file is one that a source has opened.
type file struct {
	data.Entry
	text string
}

// open reads the files that a source's path names, or says why they cannot be had.
func (c *call) open() ([]file, *data.Gap) {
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
	files := make([]file, len(entries))
	for i, entry := range entries {
		text, err := d.Read(entry.Path)
		if extension := path.Ext(entry.Path); err == nil && extension == ".gz" {
			text, err = gunzip(text, most+1)
		} else if unsplittable(entry.Path) || extension == ".bz2" {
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
func (c *call) unread(class, operator string, how layout, gap *data.Gap) *rdd.RDD {
	c.Note(gap)
	return c.sc.File(class, operator, c.path(), c.splits(how)).Lacks(gap)
}

// textFile reads lines. Hadoop aims at splits of equal size over all the files, but never joins two files.
func textFile(c *call) *rdd.RDD {
	files, gap := c.open()
	if gap != nil {
		return c.unread("HadoopRDD", "hadoopFile", splitFiles, gap).Map("map")
	}
	var total int64
	for _, f := range files {
		total += f.Size
	}
	var splits []data.Split
	for _, f := range files {
		if unsplittable(f.Path) {
			splits = append(splits, data.Split{Text: f.text, End: len(f.text)})
		} else {
			splits = append(splits, data.Splits(f.text, total/int64(c.minPartitions()))...)
		}
	}
	lines := c.sc.File("HadoopRDD", "hadoopFile", c.path(), len(splits)).Holds(func(p data.Part) data.Rows {
		return func(yield func(data.Row) bool) {
			splits[p.Index].Lines(func(offset int, line string) bool {
				p.Allow(len(line) / value.BytesPerRow)
				return yield(p.Tuple(p.Long(int64(offset)), value.Str(line)))
			})
		}
	})
	lines.Source.Size = func(partition int) data.Amount { return splits[partition].Amount() }
	return lines.Map("map").Does(data.Values)
}

// wholeTextFiles reads pairs of a name and a content.
func wholeTextFiles(c *call) *rdd.RDD {
	files, gap := c.open()
	if gap != nil {
		return c.unread("WholeTextFileRDD", "wholeTextFiles", wholeFiles, gap).Map("map")
	}
	entries, texts := make([]data.Entry, len(files)), map[string]string{}
	for i, f := range files {
		entries[i], texts[f.Path] = f.Entry, f.text
	}
	packs := data.Pack(entries, c.minPartitions())
	pairs := c.sc.File("WholeTextFileRDD", "wholeTextFiles", c.path(), len(packs)).Holds(func(p data.Part) data.Rows {
		var rows []data.Row
		for _, entry := range packs[p.Index] {
			p.Allow(len(texts[entry.Path]) / value.BytesPerRow)
			rows = append(rows, p.Tuple(value.Str("file:"+c.host.disk.Absolute(entry.Path)), value.Str(data.Decode(texts[entry.Path]))))
		}
		return data.Of(rows...)
	})
	pairs.Source.Size = func(partition int) (size data.Amount) {
		for _, entry := range packs[partition] {
			size = data.Amount{Rows: size.Rows + 1, Bytes: size.Bytes + int64(len(texts[entry.Path]))}
		}
		return size
	}
	return pairs.Map("map").Does(data.Unchanged)
}

// readBack gives a source the rows that the program saved there in a binary format. Each
// file is taken to be too small to hold a second block, so its first split has all its rows.
func (c *call) readBack(source *rdd.RDD) *rdd.RDD {
	folder := c.host.disk.folders[data.CleanPath(c.path())]
	if !folder.binary || len(folder.parts) == 0 || source.NumPartitions%len(folder.parts) != 0 {
		return source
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
	return c.readBack(c.sc.File("HadoopRDD", "sequenceFile", c.path(), c.splits(splitFiles))).Map("flatMap").Does(data.Unchanged)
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
