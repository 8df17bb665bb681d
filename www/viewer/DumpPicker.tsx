import { Layers } from "lucide-preact";
import type { JSX } from "preact";
import { engine } from "../engine/engine.ts";
import { doc } from "../state/document.ts";
import { replaceText } from "../state/history.ts";
import { run } from "../state/results.ts";

async function pick(dump: number): Promise<void> {
  const text = doc.source.value;
  const chosen = await engine.call("chooseDump", text, dump);
  if (text === doc.source.value) replaceText(chosen, "ir");
}

export function DumpPicker(): JSX.Element | null {
  const dumps = run.value?.dumps;
  if (!dumps) return null;
  return (
    <div class="banner">
      <Layers />
      <p>The text holds {dumps.titles.length} dumps.</p>
      <select
        aria-label="The dump to read"
        value={dumps.chosen}
        onChange={({ currentTarget }) => void pick(Number(currentTarget.value))}
      >
        {dumps.titles.map((title, index) => (
          <option key={index} value={index + 1}>
            {index + 1}. {title}
          </option>
        ))}
      </select>
    </div>
  );
}
