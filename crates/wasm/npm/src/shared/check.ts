// Checks arguments, which may come from untyped code, and packs them. Nothing has been changed when one throws.

import type { Packed } from "./slots.js";

/** Gives a value's numbers. One that is made of others adds them to `out`, and gives that, so a call fills one array. */
export type Packer = (value: unknown, name: string, out?: number[]) => Packed;

/** The most numbers in an array: a heightfield's limit, which is the largest. */
const MAX_LENGTH = 8193 * 8193;
/** The most items in a list: the limit of hitboxes, and of a crowd. */
const MAX_ITEMS = 2 ** 20;

export function mistyped(name: string, kind: string, value: unknown): TypeError {
  const isPlain = value === null || ["undefined", "boolean", "number"].includes(typeof value);
  const given = isPlain ? String(value) : `of type ${typeof value}`;
  return new TypeError(`springald: \`${name}\` must be ${kind}, but is ${given}`);
}

export function outOfRange(name: string, rule: string, value: number): RangeError {
  return new RangeError(`springald: \`${name}\` must be ${rule}, but is ${value}`);
}

/** A number that an `f32` can hold. */
export function real(value: unknown, name: string): number {
  if (typeof value !== "number") throw mistyped(name, "a number", value);
  if (!Number.isFinite(Math.fround(value))) throw outOfRange(name, "a finite f32", value);
  return value;
}

function ranged(kind: "a number" | "a whole number", min: number, max: number) {
  const isWhole = kind === "a whole number";
  return (value: unknown, name: string): number => {
    if (typeof value !== "number") throw mistyped(name, kind, value);
    if (value >= min && value <= max && (!isWhole || Number.isInteger(value))) return value;
    throw outOfRange(name, `${kind} from ${min} to ${max}`, value);
  };
}

export const fraction = ranged("a number", 0, 1);
export const size = ranged("a number", 0, 1e9);
export const count = ranged("a whole number", 0, 2 ** 32 - 1);
export const id = ranged("a whole number", 0, Number.MAX_SAFE_INTEGER);
export const integer = ranged("a whole number", Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
const bits = ranged("a whole number", -(2 ** 31), 2 ** 32 - 1);

/** A mask of 32 bits. JavaScript's `~` and `<<` give those a sign. */
export function layers(value: unknown, name: string): number {
  return bits(value, name) >>> 0;
}

export function flag(value: unknown, name: string): number {
  if (typeof value !== "boolean") throw mistyped(name, "true or false", value);
  return Number(value);
}

export function text(value: unknown, name: string): string {
  if (typeof value !== "string") throw mistyped(name, "a string", value);
  return value;
}

export function choice(...options: string[]): (value: unknown, name: string) => number {
  return (value, name) => {
    const index = options.indexOf(text(value, name));
    if (index >= 0) return index;
    throw new RangeError(`springald: \`${name}\` must be one of ${options.join(", ")}`);
  };
}

export function record(value: unknown, name: string): Readonly<Record<string, unknown>> {
  if (typeof value !== "object" || value === null) throw mistyped(name, "an object", value);
  return value as Record<string, unknown>;
}

export function list(value: unknown, name: string): readonly unknown[] {
  if (!Array.isArray(value)) throw mistyped(name, "an array", value);
  if (value.length > MAX_ITEMS)
    throw outOfRange(`${name}.length`, `up to ${MAX_ITEMS}`, value.length);
  return value;
}

function add(out: number[], pack: Packer, value: unknown, name: string): number[] {
  const packed = pack(value, name, out);
  if (typeof packed === "number") out.push(packed);
  else if (packed !== out) for (const part of packed) out.push(part);
  return out;
}

export function listOf(pack: Packer): Packer {
  return (value, name, out = []) => {
    const items = list(value, name);
    const { length } = items;
    out.push(length);
    for (let at = 0; at < length; at++) add(out, pack, items[at], name);
    return out;
  };
}

/** An array of just this `length`. */
export function tuple(length: number, pack: Packer): Packer {
  return (value, name, out = []) => {
    const items = list(value, name);
    if (items.length !== length) throw outOfRange(`${name}.length`, String(length), items.length);
    for (let at = 0; at < length; at++) add(out, pack, items[at], name);
    return out;
  };
}

export function pair(pack: Packer): Packer {
  return tuple(2, pack);
}

/** One of several forms: its place among them, and then the value in that form. */
export function oneOf(
  choose: (value: unknown, name: string) => number,
  ...forms: Packer[]
): Packer {
  return (value, name, out = []) => {
    const form = choose(value, name);
    out.push(form);
    return add(out, forms[form] ?? nothing, value, name);
  };
}

/** Chooses the second of two forms for an object that has the field `key`. */
export function has(key: string): (value: unknown, name: string) => number {
  return (value, name) => Number(record(value, name)[key] !== undefined);
}

const NOTHING: Packed = [];

export function nothing(): Packed {
  return NOTHING;
}

/** A flag for whether the value is there, and then the value. */
export function optional(pack: Packer): Packer {
  return (value, name, out = []) => {
    out.push(value === undefined ? 0 : 1);
    return value === undefined ? out : add(out, pack, value, name);
  };
}

/** As `optional`, where `null` too says that there is none. */
export function nullable(pack: Packer): Packer {
  const present = optional(pack);
  return (value, name, out) => present(value ?? undefined, name, out);
}

export function orElse(fallback: Packed, pack: Packer): Packer {
  return (value, name, out) => (value === undefined ? fallback : pack(value, name, out));
}

/** An object's fields, in the order listed. */
export function fields(packers: Readonly<Record<string, Packer>>): Packer {
  const entries = Object.entries(packers).map(([key, pack]) => ({ key, pack }));
  return (value, name, out = []) => {
    const object = record(value, name);
    for (const { key, pack } of entries) add(out, pack, object[key], key);
    return out;
  };
}

/** As `fields`, where each is `optional`. */
export function settings(packers: Readonly<Record<string, Packer>>): Packer {
  const entries = Object.entries(packers).map(([key, pack]) => [key, optional(pack)] as const);
  return fields(Object.fromEntries(entries));
}

/** One value, packed in several ways in turn. */
export function all(...packers: Packer[]): Packer {
  return (value, name, out = []) => {
    for (const pack of packers) add(out, pack, value, name);
    return out;
  };
}

/** A file's or a snapshot's content. */
export type Bytes = ArrayBuffer | ArrayBufferView;

export function bytes(value: unknown, name: string): Uint8Array {
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (!ArrayBuffer.isView(value)) throw mistyped(name, "an ArrayBuffer or a Uint8Array", value);
  return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
}

/** Copies an array or typed array, whose length must be a multiple of `width`. */
function typed<T extends Float32Array | Uint32Array>(
  kind: new (length: number) => T,
  item: (value: unknown, name: string) => number,
) {
  return (value: unknown, name: string, width: number): T => {
    const { length } = record(value, name);
    if (typeof length !== "number") throw mistyped(name, "an array of numbers", value);
    if (!(length <= MAX_LENGTH && length % width === 0)) {
      throw outOfRange(`${name}.length`, `a multiple of ${width}, up to ${MAX_LENGTH}`, length);
    }
    const copy = new kind(length);
    for (let at = 0; at < length; at++) copy[at] = item((value as ArrayLike<unknown>)[at], name);
    return copy;
  };
}

export const reals = typed(Float32Array, real);
export const counts = typed(Uint32Array, count);
