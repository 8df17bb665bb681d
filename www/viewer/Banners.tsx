import { History, Info, X } from "lucide-preact";
import type { JSX } from "preact";
import { LogBanners } from "../llvm/LogBanners.tsx";
import { isUpdateReady, update } from "../offline/registration.ts";
import { draftSetAside } from "../state/drafts.ts";
import { openDocument } from "../state/history.ts";
import { isEmbedded } from "../state/mode.ts";
import { dismiss } from "../state/notices.ts";
import { showsEditor, toggleEditor } from "../state/editor-room.ts";
import { person } from "../state/person.ts";
import { problems } from "../state/results.ts";
import { visit } from "../state/visit.ts";
import { IconButton } from "../widgets/IconButton.tsx";
import { Prose } from "../widgets/Prose.tsx";

export function Banners(): JSX.Element {
  const unseenProblem = showsEditor.value ? undefined : problems.value[0];
  const ownText = draftSetAside.value;
  return (
    <>
      {unseenProblem && (
        <div class="banner notice" role="alert">
          <Info />
          <p>
            <Prose text={unseenProblem.message} />
          </p>
          {!isEmbedded && !person.isPresenting.value && (
            <button class="button primary" onClick={toggleEditor}>
              Open the editor
            </button>
          )}
        </div>
      )}
      {visit.notices.value.map((text) => (
        <div key={text} class="banner notice" role="alert">
          <Info />
          <p>
            <Prose text={text} />
          </p>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(text)} />
        </div>
      ))}
      <LogBanners />
      {ownText && !person.isPresenting.value && (
        <div class="banner" role="status">
          <History />
          <p>Your own text is safe among the drafts.</p>
          <button class="button outlined" onClick={() => openDocument(ownText.link)}>
            Bring it back
          </button>
          <IconButton icon={X} label="Dismiss" onClick={() => (visit.setAside.value = null)} />
        </div>
      )}
      {isUpdateReady.value && !person.isPresenting.value && (
        <div class="banner" role="status">
          <Info />
          <p>A new version of stepopt is ready. Your text stays.</p>
          <button class="button primary" onClick={update}>
            Update
          </button>
        </div>
      )}
    </>
  );
}
