import { Download, FilePlus, X } from "lucide-preact";
import type { JSX } from "preact";
import { csvOfClass, goalsMet, tally } from "../../package/grading/table.ts";
import { Banners } from "../viewer/Banners.tsx";
import { save } from "../widgets/save.ts";
import { count } from "../widgets/words.ts";
import { addPrograms, type ClassTable, closeTable, openRow } from "./class.ts";
import { pickFiles } from "./files.ts";
import { Feedback, StatusMark } from "./StatusMark.tsx";

/** Without it, Excel does not read the file as UTF-8. */
const BYTE_ORDER_MARK = "\uFEFF";

export function ClassView({ table }: { table: ClassTable }): JSX.Element {
  const { exam, files, rows, skipped } = table;
  const done = rows.length + skipped.length;
  const isBusy = done < files.length;
  const programs = exam.parts.flatMap(({ program }) => program ?? []);
  return (
    <main class="class-view" aria-busy={isBusy}>
      <div class="panel-bar">
        <h2 class="eyebrow">The class</h2>
        <p role="status">
          {isBusy
            ? `Graded ${done} of ${count(files.length, "file")}`
            : `${count(rows.length, "answer")}${rows.length > 0 ? ": " : ""}${tally(rows)}`}
        </p>
        {isBusy && <progress aria-label="Grading" value={done} max={files.length} />}
        <span class="spacer" />
        {exam.kind !== "transformation" && (
          <button
            class="button"
            title="Grade again, also on .ll files that students have not seen. For an analysis of your own, pick your .js with them."
            onClick={() => pickFiles({ isFolder: false }, (picked) => void addPrograms(picked))}
          >
            <FilePlus /> Unseen programs
          </button>
        )}
        <button
          class="button outlined"
          disabled={isBusy}
          onClick={() => save("grades.csv", BYTE_ORDER_MARK + csvOfClass(rows))}
        >
          <Download /> Save as CSV
        </button>
        <button class="button" onClick={closeTable}>
          <X /> Close
        </button>
      </div>
      <Banners />
      <div class="class-body" tabIndex={0}>
        {programs.length > 0 && <p class="soft">Also graded on {programs.join(", ")}.</p>}
        <table aria-label="Grades">
          <thead>
            <tr>
              {["File", "Status", "Goals met", "Feedback"].map((title) => (
                <th key={title}>{title}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.file}>
                <td>
                  {row.answer === null ? (
                    row.file
                  ) : (
                    <button class="link" onClick={() => void openRow(table, row)}>
                      {row.file}
                    </button>
                  )}
                </td>
                <td>
                  <StatusMark status={row.status} />
                </td>
                <td>
                  {goalsMet(row)} of {row.goals.length}
                </td>
                <td>
                  <Feedback text={row.feedback} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        {skipped.length > 0 && (
          <p class="soft">
            Skipped, since they are no .ll, .js or .txt files and hold no link: {skipped.join(", ")}
          </p>
        )}
      </div>
    </main>
  );
}
