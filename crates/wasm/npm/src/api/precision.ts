// The build copies this folder for `springald/f32`, and changes only this file.

/** The arithmetic of this entry point: `"f64"` for `springald`, and `"f32"` for `springald/f32`. */
export const precision = "f64" as "f32" | "f64";
