// Hands an event log to a web worker: gathers the files, and relays the answers.

/** @typedef {{name: string, content: Blob}} Chosen A file, and its path within what was chosen. */
/** @typedef {{sample?: string, files?: File[], entries?: FileSystemEntry[]}} Source */

/** One more than the worker accepts, so that it is the one to refuse a huge folder. */
const mostFiles = 10_001;

/** The site did not send the reader or a sample. The log itself is not at fault. */
const unreachable = () => new DOMException("the site cannot be reached", "NetworkError");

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
 * Reads a log in a worker of its own, which ends with it and so gives its memory back.
 * @param {string} workerURL
 * @param {Source} source
 * @param {(fraction: number) => void} onProgress
 * @returns {{report: Promise<Uint8Array>, cancel: () => void}}
 */
export function readLog(workerURL, source, onProgress) {
  const worker = new Worker(workerURL);
  let cancel = () => {};
  /** @type {Promise<Uint8Array>} */
  const report = new Promise((resolve, reject) => {
    cancel = () => reject(new Error("cancelled"));
    worker.onerror = () => reject(unreachable()); // Once it runs, it posts its errors.
    worker.onmessage = ({ data }) => {
      if (data.report) resolve(data.report);
      else if (data.unreachable) reject(unreachable());
      else if (data.failure) reject(new Error(data.failure));
      else onProgress(data.progress);
    };
    gather(source).then((chosen) => worker.postMessage(chosen), reject);
  });
  return { report: report.finally(() => worker.terminate()), cancel };
}
