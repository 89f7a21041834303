const modules = new Map<string, WebAssembly.Module>();

/** One of the site's `.wasm` files, which is fetched when it is first wanted. */
export async function compiled(file: string): Promise<WebAssembly.Module> {
  const known = modules.get(file);
  if (known) return known;
  const response = await fetch(file);
  if (!response.ok) throw new Error(`${file}: ${response.status} ${response.statusText}`);
  const module = await WebAssembly.compile(await response.arrayBuffer());
  modules.set(file, module);
  return module;
}
