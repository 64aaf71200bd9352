// The editor's look. Every colour is one of the page's variables, so it follows the page's theme.

import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null, tags.atom], color: "var(--cached)" },
  { tag: tags.string, color: "var(--done)" },
  { tag: tags.number, color: "var(--current)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

/** @param {string} colour */
const underline = (colour) => ({
  backgroundImage: "none",
  textDecoration: `underline wavy var(${colour})`,
  textDecorationSkipInk: "none",
  textUnderlineOffset: "3px",
});

const layout = EditorView.theme({
  "&": { height: "100%", color: "var(--ink)", backgroundColor: "var(--surface)" },
  "&.cm-focused": { outline: "none" },
  "&.cm-focused::after": { content: '""', position: "absolute", inset: 0, zIndex: 300, border: "2px solid var(--current)", pointerEvents: "none" },
  ".cm-scroller": { overflow: "auto", fontFamily: "var(--mono, monospace)", fontVariantLigatures: "none", lineHeight: "1.6" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters": { color: "var(--muted)", backgroundColor: "var(--surface)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 8px 0 12px", cursor: "pointer" },
  ".cm-lineNumbers .breakpoint": { color: "var(--surface)", backgroundColor: "var(--error)", borderRadius: "0 999px 999px 0" },
  "&.cm-focused .cm-matchingBracket": { backgroundColor: "transparent", outline: "1px solid var(--muted)" },

  ".current-line": { backgroundColor: "var(--current-soft)", boxShadow: "inset 3px 0 var(--current)" },
  ".selected-span": { backgroundColor: "var(--current-soft)", borderBottom: "2px solid var(--current)" },
  ".set-aside, .set-aside span": { color: "var(--muted)", fontStyle: "italic" },
  ".set-aside": { backgroundColor: "var(--paper)" },

  ".cm-lintRange-error": underline("--error"),
  ".cm-lintRange-warning": underline("--waiting"),
  ".cm-lintRange-info": underline("--muted"),
  ".cm-lintPoint:after": { borderBottomColor: "var(--error)" },
  ".cm-diagnostic-error": { borderLeftColor: "var(--error)" },
  ".cm-diagnostic-warning": { borderLeftColor: "var(--waiting)" },

  ".cm-tooltip": { color: "var(--ink)", backgroundColor: "var(--surface)", border: "1px solid var(--line)", borderRadius: "6px", overflow: "hidden" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono, monospace)", maxHeight: "14em" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { display: "flex", alignItems: "baseline", padding: "3px 8px" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { color: "var(--ink)", background: "var(--current-soft)", boxShadow: "inset 3px 0 var(--current)" },
  ".cm-completionMatchedText": { textDecoration: "none", fontWeight: "bold" },
  ".cm-completionDetail": { whiteSpace: "normal", marginLeft: "1em", color: "var(--muted)", fontFamily: "system-ui, sans-serif", fontStyle: "normal" },
});

export const theme = [layout, syntaxHighlighting(colours)];
