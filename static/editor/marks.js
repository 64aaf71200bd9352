// What the page points out in the program.

import { setDiagnostics } from "@codemirror/lint";
import { RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, lineNumberMarkers } from "@codemirror/view";

/**
 * Each part may be left out. What lies past the text's end is cut off.
 * @typedef {object} Marks
 * @property {{from: number, to: number, message: string, severity?: "error" | "warning" | "info"}[]} [diagnostics]
 * @property {number} [currentLine] the line that is running
 * @property {{from: number, to: number}} [selected] the source of what is selected elsewhere
 * @property {number[]} [setAside] lines that were read as prose or output, not as code
 * @property {number[]} [breakpoints] lines that have one
 */

/** @type {import("@codemirror/state").StateEffectType<import("@codemirror/view").DecorationSet>} */
const replaceDecorations = StateEffect.define();

const decorationField = StateField.define({
  create: () => Decoration.none,
  update: (decorations, transaction) =>
    transaction.effects.find((effect) => effect.is(replaceDecorations))?.value ?? decorations.map(transaction.changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** @type {import("@codemirror/state").StateEffectType<RangeSet<GutterMarker>>} */
const replaceBreakpoints = StateEffect.define();

const breakpointField = StateField.define({
  create: () => /** @type {RangeSet<GutterMarker>} */ (RangeSet.empty),
  update: (markers, transaction) =>
    transaction.effects.find((effect) => effect.is(replaceBreakpoints))?.value ?? markers.map(transaction.changes),
  provide: (field) => lineNumberMarkers.from(field),
});

export const markExtension = [decorationField, breakpointField];

const breakpoint = new (class extends GutterMarker {
  elementClass = "breakpoint";
})();
const currentLine = Decoration.line({ class: "current-line" });
const setAsideLine = Decoration.line({ class: "set-aside" });
const selectedSpan = Decoration.mark({ class: "selected-span" });

/** @type {WeakMap<EditorView, Marks>} */
const shown = new WeakMap();

/**
 * @param {EditorView} view
 * @param {Marks} marks
 */
export function showMarks(view, marks) {
  const { doc } = view.state;
  /** @param {{from: number, to: number}} span */
  const clip = ({ from, to }) => ({ from: Math.min(from, doc.length), to: Math.min(Math.max(from, to), doc.length) });
  /** @param {number | undefined} line @returns {number[]} its offset, if there is such a line */
  const startOf = (line) => (line && line > 0 && line <= doc.lines ? [doc.line(line).from] : []);

  const selected = clip(marks.selected ?? { from: 0, to: 0 });
  const ranges = [
    ...startOf(marks.currentLine).map((start) => currentLine.range(start)),
    ...(marks.setAside ?? []).flatMap(startOf).map((start) => setAsideLine.range(start)),
    ...(selected.from < selected.to ? [selectedSpan.range(selected.from, selected.to)] : []),
  ];
  const diagnostics = (marks.diagnostics ?? []).map((d) => ({ ...clip(d), message: d.message, severity: d.severity || "error" }));
  const breakpoints = (marks.breakpoints ?? []).flatMap(startOf).map((start) => breakpoint.range(start));
  view.dispatch(setDiagnostics(view.state, diagnostics), {
    effects: [replaceDecorations.of(Decoration.set(ranges, true)), replaceBreakpoints.of(RangeSet.of(breakpoints, true))],
  });

  // Follow what has moved, but never scroll away from someone who is typing.
  const before = shown.get(view);
  shown.set(view, marks);
  if (view.hasFocus) return;
  if (selected.from < selected.to && selected.from !== before?.selected?.from) reveal(view, selected.from);
  else if (marks.currentLine !== before?.currentLine) startOf(marks.currentLine).forEach((start) => reveal(view, start));
}

/**
 * Scrolls the editor, and nothing around it, to show the line at an offset.
 * @param {EditorView} view
 * @param {number} offset
 */
function reveal(view, offset) {
  view.requestMeasure({
    read: () => view.lineBlockAt(Math.min(offset, view.state.doc.length)),
    write({ top, bottom, height }) {
      const scroller = view.scrollDOM;
      const lowest = bottom + height - scroller.clientHeight;
      if (top < scroller.scrollTop || lowest > scroller.scrollTop) scroller.scrollTop = (top + bottom - scroller.clientHeight) / 2;
    },
  });
}
