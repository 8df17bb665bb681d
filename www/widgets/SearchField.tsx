import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Props {
  label: string;
  onSearch: (query: string) => void;
  /** The items below are not yet those of the query. */
  isPending?: boolean;
}

/** At the top of a menu. Enter takes the first item below it, as soon as there are the query's items. */
export function SearchField({ label, onSearch, isPending = false }: Props): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [isEntered, setEntered] = useState(false);
  // On a phone, the keyboard would cover the menu.
  const takesFocus = matchMedia("(pointer: fine)").matches;

  // The next key must find the focus here. A click draws the field before the menu opens, where `autofocus` acts,
  // and a shortcut draws it after.
  useLayoutEffect(() => {
    if (takesFocus) field.current?.focus();
  }, []);

  useLayoutEffect(() => {
    if (!isEntered || isPending) return;
    setEntered(false);
    field.current?.closest(".menu")?.querySelector<HTMLElement>(".menu-item")?.click();
  }, [isEntered, isPending]);

  return (
    <input
      ref={field}
      type="text"
      class="search"
      aria-label={label}
      placeholder={label}
      autofocus={takesFocus}
      onInput={({ currentTarget }) => {
        setEntered(false);
        onSearch(currentTarget.value);
      }}
      onKeyDown={(event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        setEntered(true);
      }}
    />
  );
}
