import { Check, Copy } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { IconButton } from "./IconButton.tsx";

/** Says whether the browser allowed it. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

export function CopyField({ label, text }: { label: string; text: string }): JSX.Element {
  const [copied, setCopied] = useState<string>();
  return (
    <div class="copy-field">
      <label>
        <span class="eyebrow">{label}</span>
        <input type="text" readOnly value={text} onFocus={({ currentTarget }) => currentTarget.select()} />
      </label>
      <IconButton
        icon={copied === text ? Check : Copy}
        label={copied === text ? "Copied" : "Copy"}
        onClick={() => void copy(text).then((isCopied) => isCopied && setCopied(text))}
      />
    </div>
  );
}
