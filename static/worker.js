// The web worker that reads one event log. Its one message is the files, and the
// Go program in wasm/worker posts the answers. The site builder puts wasm_exec.js above this text.

/** @param {import("./logs.js").Chosen[]} chosenFiles */
async function read(chosenFiles) {
  const go = new Go();
  /** @param {RequestCache} cache */
  const load = async (cache) => WebAssembly.instantiate(await (await fetch("{{worker.wasm}}", { cache })).arrayBuffer(), go.importObject);
  // The browser's cache may be holding a page that the host once sent in the program's place.
  const loaded = await load("default").catch(() => load("reload")).catch(() => null);
  if (!loaded) return postMessage({ unreachable: true });
  Object.assign(self, { chosenFiles });
  go.exit = (code) => code && postMessage({ failure: `exit code ${code}` });
  await go.run(loaded.instance);
}

self.onmessage = (event) => read(event.data).catch((error) => postMessage({ failure: String(error) }));
