import { FolderOpen } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { openFile } from "../state/files.ts";
import { IconButton } from "../widgets/IconButton.tsx";

export function OpenButton(): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <IconButton icon={FolderOpen} label="Open a file" onClick={() => picker.current?.click()} />
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          void openFile(currentTarget.files?.[0]);
          // Else picking the same file again would not be a change.
          currentTarget.value = "";
        }}
      />
    </>
  );
}
