// Getting a WebAssembly module ready. Each entry point's folder has a copy of this.

/** A `.wasm` file, compiled or not. */
export type WasmSource = WebAssembly.Module | BufferSource;

export function decode(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** A file from a stale cache would start, and then desync, so each is stamped. */
export function checked(source: WasmSource, stamp: string): WebAssembly.Module {
  const module = source instanceof WebAssembly.Module ? source : new WebAssembly.Module(source);
  if (WebAssembly.Module.customSections(module, stamp).length > 0) return module;
  throw new TypeError(`springald: \`init\` needs this release's own file: ${stamp}`);
}
