// A plain object whose fields are signals. It can be replaced whole, and yet a reader hears only of the fields
// that it has read, and only if they have changed.

import { batch, type Signal, signal } from "@preact/signals";

export type Store<T> = { readonly [Field in keyof T]: Signal<T[Field]> };

function fieldsOf<T>(store: Store<T>): (keyof T)[] {
  return Object.keys(store) as (keyof T)[];
}

export function storeOf<T extends object>(initial: T): Store<T> {
  const fields = Object.entries(initial).map(([field, value]) => [field, signal(value)]);
  return Object.fromEntries(fields) as Store<T>;
}

export function snapshot<T>(store: Store<T>): T {
  return Object.fromEntries(fieldsOf(store).map((field) => [field, store[field].value])) as T;
}

/** Sets the given fields at once. Those that the store does not have are ignored. */
export function assign<T>(store: Store<T>, changes: Partial<NoInfer<T>>): void {
  batch(() => {
    for (const field of fieldsOf(store)) {
      const value = changes[field];
      if (value !== undefined) store[field].value = value;
    }
  });
}

/** Compares plain data, such as two links or two pipelines. */
export function isSameData<T>(a: T, b: T): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
