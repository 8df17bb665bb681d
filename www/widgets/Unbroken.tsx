import type { JSX } from "preact";

/** A set this short, or a block's `in[…]`, is easier to read on one line. */
const WHOLE = /(\{[^{}]{1,7}\}|\b(?:in|out)\[[^\]]{1,20}\] =)/;

export function Unbroken({ text }: { text: string }): JSX.Element {
  return (
    <>
      {text
        .split(WHOLE)
        .map((part, index) => (index % 2 === 0 ? part : <span class="unbroken">{part}</span>))}
    </>
  );
}
