// Starts the Go program, and says so on the page if it cannot start or stops.
// The site builder replaces each name in double braces with that asset's hashed
// name, or with nothing if the build lacks it.

import { applyEdits, morph } from "./edits.js";
import { readLog } from "./logs.js";
import { animate } from "./motion.js";
import { readParquet } from "./workers.js";

// This script runs as soon as it arrives, so that the download starts before the page is parsed.
const parsed = new Promise((resolve) => {
  document.addEventListener("DOMContentLoaded", resolve);
  if (document.readyState !== "loading") resolve(null);
}).then(() => document.getElementById("unstarted")?.remove());

/**
 * @param {string} name
 * @returns {string} the asset's address, or "" if the build lacks it
 */
function assetURL(name) {
  return name && new URL(name, import.meta.url).href;
}

/** @param {string} name */
async function fetchAsset(name) {
  const response = await fetch(assetURL(name));
  if (!response.ok) throw new Error(`${response.url}: HTTP ${response.status}`);
  return response;
}

/** @param {WebAssembly.Imports} imports */
async function instantiate(imports) {
  const response = await fetchAsset("{{page.wasm}}");
  // Compiling during the download needs the right type, which not every host sends.
  const { instance } =
    response.headers.get("Content-Type") === "application/wasm"
      ? await WebAssembly.instantiateStreaming(response, imports)
      : await WebAssembly.instantiate(await response.arrayBuffer(), imports);
  return instance;
}

/**
 * Puts CodeMirror in a textarea's place. It resolves to null if the editor
 * cannot be had, and the textarea then stays as it is.
 * @param {HTMLTextAreaElement} textarea
 * @param {import("./editor/editor.js").Hooks} hooks
 * @returns {Promise<import("./editor/editor.js").Editor | null>}
 */
async function attachEditor(textarea, hooks) {
  const url = assetURL("{{editor.js}}");
  /** @type {typeof import("./editor/editor.js") | null} */
  const editor = url ? await import(url).catch(() => null) : null;
  return editor && textarea.isConnected ? editor.attach(textarea, hooks) : null;
}

/**
 * @param {"load" | "exit"} when
 * @param {unknown} cause
 */
function showFailure(when, cause) {
  /** @param {string} selector */
  const part = (selector) => /** @type {HTMLElement} */ (document.querySelector(`#failure ${selector}`));
  part(`[data-when=${when}]`).hidden = false;
  part("pre").textContent = String(cause);
  part("button").onclick = () => location.reload();
  part("").hidden = false;
}

/** Keeps the site for use offline, once the first visit has what it needs. */
function keepOffline() {
  const register = async () => navigator.serviceWorker.register("service-worker.js");
  // Without a service worker (plain HTTP, a private window, a sandbox) the page still works online.
  setTimeout(() => register().catch(() => {}), 1000);
}

async function start() {
  const go = new Go();
  const [instance, course] = await Promise.all([
    instantiate(go.importObject),
    fetchAsset("{{course.json}}").then((response) => response.arrayBuffer()),
    parsed,
  ]);
  globalThis.stagewalk = { course, workerURL: assetURL("{{worker.js}}"), applyEdits, morph, animate, attachEditor, readLog, readParquet };
  go.exit = (code) => showFailure("exit", `exit code ${code}`);
  // A trap while an event is handled ends the program too, and reaches neither go.exit nor go.run.
  addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && showFailure("exit", error));
  go.run(instance).catch((error) => showFailure("exit", error));
  keepOffline();
}

start().catch((error) => parsed.then(() => showFailure("load", error)));
