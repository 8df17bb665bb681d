import { History, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { link as shown } from "../state/document.ts";
import { deleteDraft, type Draft, haveSameTexts } from "../state/drafts.ts";
import { openDocument } from "../state/history.ts";
import { person } from "../state/person.ts";
import { visit } from "../state/visit.ts";
import { IconButton } from "../widgets/IconButton.tsx";
import { Menu, MenuItem } from "../widgets/Menu.tsx";
import { count, dateAndTime } from "../widgets/words.ts";

export function DraftsMenu(): JSX.Element {
  const face = (
    <>
      <History /> Drafts
    </>
  );
  return (
    <Menu label="Drafts" class="button" face={face}>
      <Drafts />
    </Menu>
  );
}

function Drafts(): JSX.Element {
  const remove = (draft: Draft): void => {
    if (confirm("Delete this draft for good?")) deleteDraft(draft);
  };
  return (
    <>
      <p class="soft">Whatever you edit or paste is kept in this browser, and listed here.</p>
      {person.drafts.value.map((draft) => (
        <div key={draft.key} class="menu-row">
          <DraftItem draft={draft} />
          <IconButton icon={Trash2} label="Delete this draft" onClick={() => remove(draft)} />
        </div>
      ))}
    </>
  );
}

function DraftItem({ draft: { savedAt, link } }: { draft: Draft }): JSX.Element {
  const lines = (link.c ?? link.source).trim().split("\n");
  return (
    <MenuItem
      title={`${dateAndTime(savedAt)} · ${count(lines.length, "line")}`}
      summary={<code>{lines.find((line) => /^(define|\w.*\()/.test(line)) ?? lines[0]}</code>}
      isCurrent={haveSameTexts(link, shown.value)}
      onChoose={() => {
        openDocument(link);
        // Whoever asks for a draft wants to see its text, even at a step whose picture needs the room.
        visit.isEditorWanted.value = true;
      }}
    />
  );
}
