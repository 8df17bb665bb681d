import { ChevronDown, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { deleteDraft, type Draft, listDrafts } from "../state/drafts.ts";
import { openDocument } from "../state/history.ts";
import { currentExample, examples } from "../state/library.ts";
import { linkToInput, source } from "../state/workspace.ts";
import { IconButton } from "../widgets/IconButton.tsx";
import { Menu, MenuItem } from "../widgets/Menu.tsx";
import { Prose } from "../widgets/Prose.tsx";
import { count } from "../widgets/words.ts";

export function ExamplesMenu(): JSX.Element {
  const face = (
    <>
      Examples <ChevronDown />
    </>
  );
  return (
    <Menu label="Examples" class="button" face={face}>
      <h2 class="eyebrow">Examples</h2>
      {examples.value.map((lesson) => (
        <MenuItem
          key={lesson.title}
          title={<Prose text={lesson.title} />}
          summary={<Prose text={lesson.watch} />}
          isCurrent={lesson === currentExample.value}
          onChoose={() => openDocument(linkToInput(lesson))}
        />
      ))}
      <Drafts />
    </Menu>
  );
}

function Drafts(): JSX.Element | null {
  const [drafts, setDrafts] = useState(listDrafts);
  if (drafts.length === 0) return null;

  const remove = (draft: Draft): void => {
    if (!confirm("Delete this draft for good?")) return;
    deleteDraft(draft);
    setDrafts(listDrafts());
  };
  return (
    <>
      <h2 class="eyebrow">Your drafts</h2>
      {drafts.map((draft) => (
        <div key={draft.key} class="menu-row">
          <DraftItem draft={draft} />
          <IconButton icon={Trash2} label="Delete this draft" onClick={() => remove(draft)} />
        </div>
      ))}
    </>
  );
}

function DraftItem({ draft: { savedAt, link } }: { draft: Draft }): JSX.Element {
  const lines = link.source.trim().split("\n");
  const time = new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return (
    <MenuItem
      title={`${time} · ${count(lines.length, "line")}`}
      summary={<code>{lines.find((line) => line.startsWith("define")) ?? lines[0]}</code>}
      isCurrent={link.source === source.value}
      onChoose={() => openDocument(link)}
    />
  );
}
