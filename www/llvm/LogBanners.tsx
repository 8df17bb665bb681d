// Says that a log is being read, or that the steps on screen are those of our pass inside one of LLVM's.

import "./llvm.css";
import { Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { logProgress } from "../state/condensing.ts";
import { stepInside } from "../state/history.ts";
import { run } from "../state/results.ts";
import { visit } from "../state/visit.ts";

export function LogBanners(): JSX.Element | null {
  const level = visit.compileRequest.value?.level;
  if (logProgress.value !== null || level)
    return (
      <div class="banner log-progress" role="status">
        <label>
          {logProgress.value === null ? `Running clang ${level}` : "Reading the log"}
          {logProgress.value === null ? <progress /> : <progress value={logProgress.value} />}
        </label>
      </div>
    );

  const { log, stages } = run.value?.outline ?? {};
  if (!log?.inside) return null;
  return (
    <div class="banner inside" role="status">
      <p>
        Our <code>{stages?.[0]?.pass}</code>, on what LLVM's <code>{log.inside.pass}</code> was given.
      </p>
      <button class="button outlined" onClick={() => stepInside(null)}>
        <Undo2 /> Back to LLVM's run
      </button>
    </div>
  );
}
