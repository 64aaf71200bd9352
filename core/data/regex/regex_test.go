package regex

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func free(int) {}

func TestMatches(t *testing.T) {
	for _, c := range []struct {
		flavor              Flavor
		pattern, text, want string
	}{
		{Python, `\w+`, "café 北京_1!", "café|北京_1"},
		{Java, `\w+`, "café 北京_1!", "caf|_1"},
		{Python, `|a`, "a", "|a|"},
		{Java, `|a`, "a", "|"},
		{Python, `(?<=\$)\d+(?!\d|%)`, "$12 $34% 56", "12"},
		{Java, `(?<=a|bc)x`, "ax cx bcx", "x|x"},
		{Python, `(?i)\b(\w+) \1\b`, "The the cat cats", "The the"},
		{Python, `(?P<q>['"]).*?(?P=q)`, `"a'b" 'c'`, `"a'b"|'c'`},
		{Java, `[a-z&&[^aeiou]]+`, "stream", "str|m"},
		{Java, `\Q1+1\E=\p{Punct}`, "1+1=?", "1+1=?"},
		{Java, `a++a|b`, "aab", "b"},
		{Python, `(?m)^\w|\w$`, "ab\ncd\n", "a|b|c|d"},
		{Java, `.$`, "ab\r\n", "b"},
		{Python, `(?x) a {2} \# # two`, "aaa#", "aa#"},
		{Python, `a{,2}x{`, "aaax{", "aax{"},
	} {
		re, err := Compile(c.pattern, c.flavor, 0)
		if err != nil {
			t.Errorf("%s: %v", c.pattern, err)
			continue
		}
		var found []string
		for m := re.Next(c.text, nil, c.flavor, free); m != nil; m = re.Next(c.text, m, c.flavor, free) {
			found = append(found, c.text[m[0]:m[1]])
		}
		if got := strings.Join(found, "|"); got != c.want {
			t.Errorf("%s in %q finds %q, want %q", c.pattern, c.text, got, c.want)
		}
	}
}

func TestWrongPatternsAreRefused(t *testing.T) {
	for _, pattern := range []string{`(`, `a)`, `[a`, `*`, `a**`, `\`, `\q`, `[z-a]`, `(?<=a+)b`, `\1`, `a{3,2}`, strings.Repeat("(", 5000)} {
		for _, flavor := range []Flavor{Python, Java} {
			if _, err := Compile(pattern, flavor, 0); err == nil {
				t.Errorf("%.20s compiles", pattern)
			}
		}
	}
}

func TestBacktrackingCanBeStopped(t *testing.T) {
	re, _ := Compile(`(a+)+b`, Python, 0)
	defer func() {
		if recover() == nil {
			t.Error("the search ended by itself")
		}
	}()
	spent := 0
	re.Find(strings.Repeat("a", 60), 0, 0, func(steps int) {
		if spent += steps; spent > 100_000 {
			panic("spent")
		}
	})
}

// Go's engine finds the same match, as long as no repeated part can be empty.
func TestAgreesWithGo(t *testing.T) {
	atom := rapid.SampledFrom([]string{"a", "b", ".", "[ab]", "[^a]", "é", "(a|bc)", "(a+b?)", "(?:b|(c))"})
	count := rapid.SampledFrom([]string{"", "", "*", "+", "?", "*?", "+?", "{2}", "{1,2}", "{0,2}?"})
	rapid.Check(t, func(t *rapid.T) {
		pattern := ""
		for range rapid.IntRange(1, 4).Draw(t, "parts") {
			pattern += atom.Draw(t, "atom") + count.Draw(t, "count")
		}
		text := rapid.StringOfN(rapid.RuneFrom([]rune("abcé")), 0, 8, -1).Draw(t, "text")
		re, _ := Compile(pattern, Python, 0)
		if got, want := re.Find(text, 0, 0, free), regexp.MustCompile(pattern).FindStringSubmatchIndex(text); !slices.Equal(got, want) {
			t.Fatalf("%s in %q: %v, want %v", pattern, text, got, want)
		}
	})
}
