// The modules that `scripts/clang/plugin.ts` provides.

declare module "virtual:clang" {
  /** The gzipped WebAssembly module, relative to the page. Its name holds a hash of its content. */
  export const path: string;
  export const packedBytes: number;
  export const unpackedBytes: number;
}

declare module "virtual:clang-headers" {
  const headers: import("./types.ts").Headers;
  export default headers;
}
