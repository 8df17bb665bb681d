// A fact is a plain value: a number, a string or the like, or a Set, Map, array or object of plain values.

import type { FactShape } from "#engine";

const MAX_DEPTH = 16;

/** The blocks and instructions of the view, with what a log calls them. They are no plain values. */
export const viewNames = new WeakMap<object, string>();

export function shapeOf(value: unknown): FactShape {
  if (typeof value !== "object" || value === null) return "atom";
  return value instanceof Set ? "set" : Array.isArray(value) ? "list" : "map";
}

/** A key whose value is `undefined` counts as absent. */
function entriesOf(value: unknown): [unknown, unknown][] {
  const entries: [unknown, unknown][] = value instanceof Map ? [...value] : Object.entries(value as object);
  return entries.filter(([, member]) => member !== undefined);
}

function itemsOf(value: unknown): unknown[] {
  return [...(value as Iterable<unknown>)];
}

/** Gives a text that two values share only if they are equal. It throws for what is no plain value. */
export function keyOf(value: unknown, depth = 0): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function" || typeof value === "symbol") throw new TypeError(`a ${typeof value}`);
  if (shapeOf(value) === "atom") return typeof value === "bigint" ? `${value}n` : String(value);
  if (viewNames.has(value as object))
    throw new TypeError("a block or an instruction, in the place of its `name`");
  if (depth > MAX_DEPTH) throw new TypeError(`values that are nested more than ${MAX_DEPTH} deep`);
  const inner = (member: unknown): string => keyOf(member, depth + 1);
  if (value instanceof Set) return `<${[...new Set(itemsOf(value).map(inner))].sort().join()}>`;
  if (Array.isArray(value)) return `[${value.map(inner).join()}]`;
  const entries = entriesOf(value).map((entry) => entry.map(inner).join(":"));
  return `${value instanceof Map ? "Map" : ""}{${entries.sort().join()}}`;
}

/** A Set tells arrays and objects apart by identity. In a copy, those that are equal are one. */
export function copyOf(value: unknown): unknown {
  if (shapeOf(value) === "atom") return value;
  if (Array.isArray(value)) return value.map(copyOf);
  if (value instanceof Set) {
    const byKey = itemsOf(value).map((it) => [shapeOf(it) === "atom" ? it : `\0${keyOf(it)}`, it] as const);
    return new Set([...new Map(byKey).values()].map(copyOf));
  }
  const entries = entriesOf(value).map(([key, member]) => [copyOf(key), copyOf(member)] as const);
  return value instanceof Map ? new Map(entries) : Object.fromEntries(entries);
}

export function membersOf(value: unknown, depth = 0): string[] {
  const inner = (member: unknown): string => textOf(member, depth + 1);
  switch (shapeOf(value)) {
    case "atom":
      return [atomText(value)];
    case "map":
      return entriesOf(value).map((entry) => entry.map(inner).join("="));
    default:
      return itemsOf(value).map(inner);
  }
}

/** A string goes without quotes, unless it would then read as something else. */
function atomText(value: unknown): string {
  if (typeof value === "number") return String(value).replace("Infinity", "∞");
  const isAmbiguous = typeof value === "string" && /^($|\s|-?\d+$|(true|false|null)$)|\s$/.test(value);
  return isAmbiguous ? JSON.stringify(value) : String(value);
}

export function textOf(value: unknown, depth = 0): string {
  const shape = shapeOf(value);
  if (shape === "atom") return atomText(value);
  const name = viewNames.get(value as object);
  if (name !== undefined || depth > MAX_DEPTH) return name ?? "…";
  const members = membersOf(value, depth);
  if (shape === "list") return `[${members.join(", ")}]`;
  return shape === "set" && members.length === 0 ? "∅" : `{${members.sort().join(", ")}}`;
}
