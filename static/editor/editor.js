// CodeMirror behind a small interface. The page owns the text, its history and
// all that is known about it; the editor shows them and reports what the user does.
// Offsets count UTF-16 units, and lines count from 1.

import { autocompletion } from "@codemirror/autocomplete";
import { standardKeymap, toggleComment, indentLess, indentMore } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentUnit, StreamLanguage } from "@codemirror/language";
import { scala } from "@codemirror/legacy-modes/mode/clike";
import { Annotation, Compartment, EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { markExtension, showMarks } from "./marks.js";
import { theme } from "./theme.js";

/**
 * What the user does. Changes made through an Editor call no hook.
 * @typedef {object} Hooks
 * @property {(text: string) => void} [onChange]
 * @property {(offset: number) => void} [onCursor] the cursor moved without an edit
 * @property {(line: number) => void} [onBreakpoint] a line's number was clicked, or F9 pressed on it
 * @property {() => void} [onUndo]
 * @property {() => void} [onRedo]
 */

/**
 * @typedef {object} Editor
 * @property {(text: string) => void} setText changes only what differs, so the cursor keeps its place
 * @property {(language: string) => void} setLanguage "scala" or "python"
 * @property {(json: string) => void} setMarks replaces all marks; see Marks in marks.js
 * @property {(json: string) => void} setCompletions a list of {name, detail}, offered after a dot
 * @property {(readOnly: boolean) => void} setReadOnly
 * @property {(offset?: number) => void} focus also moves the cursor, if given an offset
 * @property {() => void} destroy gives the textarea back
 */

/** @type {Record<string, import("@codemirror/state").Extension>} */
const languages = {
  scala: [StreamLanguage.define(scala), indentUnit.of("  ")],
  python: [pythonLanguage, indentUnit.of("    ")],
};

/** Marks the transactions that come from the page, not from the user. */
const fromPage = Annotation.define();

/**
 * Hides a textarea and puts a div.code-editor after it. The textarea goes on
 * holding the text, and its aria-label names the editor.
 * @param {HTMLTextAreaElement} textarea
 * @param {Hooks} hooks
 * @returns {Editor}
 */
export function attach(textarea, hooks) {
  const hadFocus = document.activeElement === textarea;
  const host = document.createElement("div");
  host.className = "code-editor";
  textarea.after(host);
  // In a shadow root CodeMirror adopts its stylesheets. In the document it would
  // add a style element, which the content security policy forbids.
  const root = host.attachShadow({ mode: "open", delegatesFocus: true });

  const language = new Compartment();
  const readOnly = new Compartment();
  const label = new Compartment();
  /** @type {import("@codemirror/autocomplete").Completion[]} */
  let completions = [];

  const view = new EditorView({
    root,
    parent: root,
    doc: textarea.value,
    selection: { anchor: textarea.selectionStart, head: textarea.selectionEnd },
    extensions: [
      language.of([]),
      readOnly.of(EditorState.readOnly.of(textarea.readOnly)),
      label.of(labelOf(textarea)),
      lineNumbers({ domEventHandlers: { click: (view, line) => toggleBreakpoint(hooks, view, line.from) } }),
      highlightSpecialChars(),
      bracketMatching(),
      autocompletion({ override: [(context) => complete(context, completions)], icons: false }),
      keys(hooks),
      report(textarea, hooks),
      markExtension,
      theme,
    ],
  });
  // Else the scroller, which comes first, would take the focus that the host passes on.
  view.scrollDOM.removeAttribute("tabindex");
  const relabel = new MutationObserver(() => view.dispatch({ effects: label.reconfigure(labelOf(textarea)) }));
  relabel.observe(textarea, { attributeFilter: ["aria-label"] });
  textarea.hidden = true;
  if (hadFocus) view.focus();

  /** @param {import("@codemirror/state").TransactionSpec} spec */
  const apply = (spec) => view.dispatch({ ...spec, annotations: fromPage.of(true) });
  return {
    setText(text) {
      const changes = difference(view.state.doc.toString(), view.state.toText(text).toString());
      if (changes) apply({ changes });
    },
    setLanguage: (name) => apply({ effects: language.reconfigure(languages[name] ?? []) }),
    setMarks: (json) => showMarks(view, JSON.parse(json)),
    setCompletions(json) {
      /** @type {{name: string, detail: string}[]} */
      const list = JSON.parse(json) ?? [];
      completions = list.map(({ name, detail }) => ({ label: name, detail }));
    },
    setReadOnly: (on) => apply({ effects: readOnly.reconfigure(EditorState.readOnly.of(on)) }),
    focus(offset) {
      if (offset !== undefined) apply({ selection: { anchor: Math.min(offset, view.state.doc.length) }, scrollIntoView: true });
      view.focus();
    },
    destroy() {
      relabel.disconnect();
      view.destroy();
      host.remove();
      textarea.hidden = false;
    },
  };
}

/** @param {HTMLTextAreaElement} textarea */
function labelOf(textarea) {
  return EditorView.contentAttributes.of({ "aria-label": textarea.getAttribute("aria-label") ?? "", tabindex: "0" });
}

/**
 * @param {Hooks} hooks
 * @param {EditorView} view
 * @param {number} offset
 */
function toggleBreakpoint(hooks, view, offset) {
  hooks.onBreakpoint?.(view.state.doc.lineAt(offset).number);
  return true;
}

/**
 * Tab is left alone, so that it moves on to the next control.
 * @param {Hooks} hooks
 */
function keys(hooks) {
  const undo = () => (hooks.onUndo?.(), true);
  const redo = () => (hooks.onRedo?.(), true);
  return [
    keymap.of([
      { key: "Mod-z", run: undo, stopPropagation: true },
      { key: "Mod-Shift-z", run: redo, stopPropagation: true },
      { key: "Mod-y", run: redo, stopPropagation: true },
      { key: "F9", run: (view) => toggleBreakpoint(hooks, view, view.state.selection.main.head), stopPropagation: true },
      { key: "Mod-/", run: toggleComment },
      { key: "Mod-[", run: indentLess },
      { key: "Mod-]", run: indentMore },
      ...standardKeymap,
    ]),
    EditorView.domEventHandlers({
      // Undo from the browser's menu or a gesture.
      beforeinput: ({ inputType }) => (inputType === "historyUndo" ? undo() : inputType === "historyRedo" && redo()),
      // A dropped file is the page's to open.
      drop: (event) => Boolean(event.dataTransfer?.files.length),
    }),
  ];
}

/**
 * @param {HTMLTextAreaElement} textarea
 * @param {Hooks} hooks
 */
function report(textarea, hooks) {
  return EditorView.updateListener.of((update) => {
    if (update.docChanged) textarea.value = update.state.doc.toString();
    if (update.transactions.some((transaction) => transaction.annotation(fromPage))) return;
    if (update.docChanged) hooks.onChange?.(textarea.value);
    else if (update.selectionSet) hooks.onCursor?.(update.state.selection.main.head);
  });
}

/**
 * Offers the operators after a dot that does not belong to a number, or when asked with Ctrl+Space.
 * @param {import("@codemirror/autocomplete").CompletionContext} context
 * @param {import("@codemirror/autocomplete").Completion[]} options
 */
function complete(context, options) {
  const word = context.matchBefore(/\w*/);
  const afterDot = context.matchBefore(/\.\w*/) && !context.matchBefore(/\b\d+\.\w*/);
  const inProse = context.tokenBefore(["Comment", "String", "FormatString", "comment", "string"]);
  if (!word || !(context.explicit || (afterDot && !inProse))) return null;
  // A finished name needs no list, and Enter should then start a new line.
  if (!context.explicit && options.some((option) => option.label === word.text)) return null;
  return { from: word.from, options };
}

/**
 * Returns the one smallest change that turns a text into another, or null if they are equal.
 * @param {string} before
 * @param {string} after
 */
function difference(before, after) {
  if (before === after) return null;
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}
