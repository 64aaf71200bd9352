// Globals that the build provides, declared for the type checker.

/** From the Go toolchain's wasm_exec.js. */
declare class Go {
  argv: string[];
  env: Record<string, string>;
  importObject: WebAssembly.Imports;
  exit: (code: number) => void;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** What the loader hands to the Go program. */
declare var stagewalk: { course: ArrayBuffer; workerURL: string; applyEdits: Function; morph: Function; animate: Function; attachEditor: Function; readLog: Function; readParquet: Function };

/** What the site builder tells the service worker. */
declare const release: { id: string; files: string[] };
