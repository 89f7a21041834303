/** The WebAssembly module, in base 64. The build writes the script that this declares. */
export declare const BINARY: string;
