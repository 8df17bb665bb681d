// A button that opens a panel below it. The browser's popover closes it on Escape or a click elsewhere.

import "./menu.css";

import type { ComponentChildren, JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { visit } from "../state/visit.ts";

interface MenuProps {
  /** The name of the button and its panel, for those who cannot see them. */
  label: string;
  face: ComponentChildren;
  class: string;
  /** Rendered anew each time that the menu opens. */
  children: ComponentChildren;
}

export function Menu({ label, face, class: buttonClass, children }: MenuProps): JSX.Element {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  return (
    <>
      <button ref={button} class={buttonClass} popovertarget={id} aria-label={label}>
        {face}
      </button>
      {/* An open menu ends with the visit, since what it shows is of that document. */}
      <Panel key={visit.id.value} id={id} label={label} button={button}>
        {children}
      </Panel>
    </>
  );
}

interface PanelProps extends Pick<MenuProps, "label" | "children"> {
  id: string;
  button: { current: HTMLElement | null };
}

function Panel({ id, label, button, children }: PanelProps): JSX.Element {
  const [corner, setCorner] = useState<DOMRect | undefined>();
  return (
    <div
      id={id}
      class="menu"
      popover="auto"
      role="dialog"
      aria-label={label}
      style={corner && { "--left": `${corner.left}px`, "--top": `${corner.bottom}px` }}
      onBeforeToggle={({ newState }) =>
        setCorner(newState === "open" ? button.current?.getBoundingClientRect() : undefined)
      }
    >
      {corner && children}
    </div>
  );
}

/** Closes the menu in which something was clicked. */
export function closeMenu({ currentTarget }: { currentTarget: Element }): void {
  currentTarget.closest<HTMLElement>("[popover]")?.hidePopover();
}

interface ItemProps {
  title: ComponentChildren;
  summary: ComponentChildren;
  /** Shown when the pointer rests on it. */
  hint?: string;
  isCurrent?: boolean;
  onChoose: () => void;
}

export function MenuItem({ title, summary, hint, isCurrent, onChoose }: ItemProps): JSX.Element {
  return (
    <button
      class="menu-item"
      title={hint}
      aria-current={isCurrent}
      onClick={(event) => {
        closeMenu(event);
        onChoose();
      }}
    >
      <strong>{title}</strong>
      <span>{summary}</span>
    </button>
  );
}
