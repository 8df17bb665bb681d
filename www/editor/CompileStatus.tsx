// Says how the C and the IR stand to each other, and how the download of clang is going.

import type { JSX } from "preact";
import { download, DOWNLOAD_BYTES } from "../clang/compiler.ts";
import { engine } from "../engine/engine.ts";
import { liveQuery } from "../engine/live-query.ts";
import { hasCErrors, requestCompile } from "../state/compiling.ts";
import { doc } from "../state/document.ts";
import { replaceText } from "../state/history.ts";
import { problems } from "../state/results.ts";
import { isCAhead, isSourceEdited } from "../state/texts.ts";
import { visit } from "../state/visit.ts";

function megabytes(bytes: number): string {
  return (bytes / 1e6).toFixed(1);
}

/** C that is pasted is seen to be C at once. C that is typed into the IR's editor is only an error so far. */
const looksLikeC = liveQuery(
  () => (problems.value.length > 0 ? { text: doc.source.value } : null),
  ({ text }) => engine.call("isC", text),
);

export function CompileStatus(): JSX.Element | null {
  const progress = download.value;
  const failure = visit.compileFailure.value;
  const isIdle = visit.compileRequest.value === null;
  if (progress) {
    const { loadedBytes, totalBytes } = progress;
    return (
      <div class="banner compile-status" role="status">
        <label>
          Fetching clang, only this once: {megabytes(loadedBytes)} of {megabytes(totalBytes)} MB
          <progress value={loadedBytes} max={totalBytes} />
        </label>
      </div>
    );
  }
  if (failure !== null)
    return (
      <Offer role="alert" text={`${failure} Your text is kept.`} action="Try again" act={requestCompile} />
    );
  if (looksLikeC.reply.value?.answer)
    return (
      <Offer text="This looks like C." action="Compile it" act={() => replaceText(doc.source.value, "c")} />
    );
  if (isCAhead.value && isIdle && !hasCErrors.value) {
    const text = `The C has changed since it was compiled. Compiling needs clang, ${megabytes(DOWNLOAD_BYTES)} MB the first time.`;
    return <Offer text={text} action="Compile" act={requestCompile} />;
  }
  if (isSourceEdited.value && isIdle && !isCAhead.value) {
    const text = "The C and the IR have parted: the IR has been edited, and the picture follows the IR.";
    return <Offer text={text} action="Compile the C again" act={requestCompile} />;
  }
  return null;
}

interface Props {
  text: string;
  action: string;
  act: () => void;
  role?: "alert" | "status";
}

function Offer({ text, action, act, role = "status" }: Props): JSX.Element {
  return (
    <div class="banner compile-status" role={role}>
      <p>{text}</p>
      <button class="button outlined" onClick={act}>
        {action}
      </button>
    </div>
  );
}
