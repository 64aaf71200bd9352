// Runs a Go program in a web worker, and relays its answers.

/** The site did not send a worker or a sample. What was to be read is not at fault. */
export const unreachable = () => new DOMException("the site cannot be reached", "NetworkError");

/**
 * Each run has a worker of its own, which ends with it and so gives its memory back.
 * @param {string} workerURL
 * @param {"log" | "parquet"} program
 * @param {Promise<unknown>} input
 * @param {(fraction: number) => void} [onProgress]
 * @returns {{report: Promise<Uint8Array>, cancel: () => void}}
 */
export function runInWorker(workerURL, program, input, onProgress) {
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
      else onProgress?.(data.progress);
    };
    input.then((given) => worker.postMessage({ program, given }), reject);
  });
  return { report: report.finally(() => worker.terminate()), cancel };
}

/**
 * @param {string} workerURL
 * @param {Uint8Array} content
 */
export const readParquet = (workerURL, content) => runInWorker(workerURL, "parquet", Promise.resolve(content));
