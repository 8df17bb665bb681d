import { ChevronRight } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

interface Props {
  title: ComponentChildren;
  class: string;
  /** Rendered only while it is open, since there may be thousands. */
  children: ComponentChildren;
}

export function Fold({ title, class: buttonClass, children }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button class={`fold ${buttonClass}`} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <ChevronRight /> {title}
      </button>
      {isOpen && children}
    </>
  );
}
