import type { JSX } from "preact";

/** A `quoted` span, or a name as IR spells it. A full stop after a name ends the sentence. */
const CODE = /(`[^`]+`|[%@]"[^"]*"|[%@][-\w$.]*[\w$])/;

/** A sentence of the engine's, with its names set as code. */
export function Prose({ text }: { text: string }): JSX.Element {
  const parts = text.split(CODE);
  return (
    <>{parts.map((part, index) => (index % 2 === 0 ? part : <code>{part.replace(/^`|`$/g, "")}</code>))}</>
  );
}
