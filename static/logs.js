// Hands an event log to a web worker, once its files are gathered.

import { runInWorker, unreachable } from "./workers.js";

/** @typedef {{name: string, content: Blob}} Chosen A file, and its path within what was chosen. */
/** @typedef {{sample?: string, files?: File[], entries?: FileSystemEntry[]}} Source */

/** One more than the worker accepts, so that it is the one to refuse a huge folder. */
const mostFiles = 10_001;

/**
 * Adds a dropped file, or all the files under a dropped folder.
 * @param {FileSystemEntry} entry
 * @param {Chosen[]} chosen
 */
async function collect(entry, chosen) {
  if (chosen.length >= mostFiles) return;
  if (entry.isFile) {
    const content = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
    chosen.push({ name: entry.fullPath.slice(1), content });
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @returns {Promise<FileSystemEntry[]>} */
  const nextBatch = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
    for (const child of batch) await collect(child, chosen);
  }
}

/**
 * @param {Source} source
 * @returns {Promise<Chosen[]>}
 */
async function gather({ sample, files = [], entries = [] }) {
  if (sample) {
    const response = await fetch(`samples/${sample}`).catch(() => null);
    if (!response?.ok) throw unreachable();
    return [{ name: sample, content: await response.blob() }];
  }
  if (!entries.some((entry) => entry.isDirectory)) {
    return files.slice(0, mostFiles).map((file) => ({ name: file.webkitRelativePath || file.name, content: file }));
  }
  /** @type {Chosen[]} */
  const chosen = [];
  for (const entry of entries) await collect(entry, chosen);
  return chosen;
}

/**
 * @param {string} workerURL
 * @param {Source} source
 * @param {(fraction: number) => void} onProgress
 */
export const readLog = (workerURL, source, onProgress) => runInWorker(workerURL, "log", gather(source), onProgress);
