import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

/** At the top of a menu. Enter takes the first item below it. */
export function SearchField({
  label,
  onSearch,
}: {
  label: string;
  onSearch: (query: string) => void;
}): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  // On a phone, the keyboard would cover the menu.
  useEffect(() => {
    if (matchMedia("(pointer: fine)").matches) field.current?.focus();
  }, []);
  return (
    <input
      ref={field}
      type="text"
      class="search"
      aria-label={label}
      placeholder={label}
      onInput={({ currentTarget }) => onSearch(currentTarget.value)}
      onKeyDown={(event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        event.currentTarget.closest(".menu")?.querySelector<HTMLElement>(".menu-item")?.click();
      }}
    />
  );
}
