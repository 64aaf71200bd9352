// The web worker that reads one event log or one Parquet file. Its one message is what to read, and the Go program
// in wasm/worker or wasm/parquet posts the answers. The site builder puts wasm_exec.js above this text.

const programs = { log: "{{worker.wasm}}", parquet: "{{parquet.wasm}}" };

/** @param {{program: keyof programs, given: unknown}} message */
async function read({ program, given }) {
  const go = new Go();
  /** @param {RequestCache} cache */
  const load = async (cache) => WebAssembly.instantiate(await (await fetch(programs[program], { cache })).arrayBuffer(), go.importObject);
  // The browser's cache may be holding a page that the host once sent in the program's place.
  const loaded = await load("default").catch(() => load("reload")).catch(() => null);
  if (!loaded) return postMessage({ unreachable: true });
  Object.assign(self, { given });
  go.exit = (code) => code && postMessage({ failure: `exit code ${code}` });
  await go.run(loaded.instance);
}

self.onmessage = (event) => read(event.data).catch((error) => postMessage({ failure: String(error) }));
