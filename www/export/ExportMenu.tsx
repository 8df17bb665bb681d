import { Download } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../package/message.ts";
import { engine } from "../engine/engine.ts";
import { laboratory } from "../engine/laboratory.ts";
import type { Scene } from "../engine/types.ts";
import { Still } from "../graph/GraphView.tsx";
import { lessonFile } from "../lessons/lesson-file.ts";
import { scenesOf } from "../state/blocks.ts";
import { program } from "../state/program.ts";
import { notify } from "../state/notices.ts";
import { type Picture, picture, problems, stops } from "../state/results.ts";
import { orderOf } from "../state/stops.ts";
import { visit } from "../state/visit.ts";
import { CopyField } from "../widgets/CopyField.tsx";
import { Menu, MenuItem } from "../widgets/Menu.tsx";
import { save } from "../widgets/save.ts";
import { AlignedStill } from "./AlignedStill.tsx";
import { pngOf, svgOf } from "./images.ts";

/** The step's graph, whichever view is on screen. */
async function sceneOf({ run, request }: Picture): Promise<Scene> {
  // A file has no window to fit, so what a slide folds is whole there.
  const asked = request.isSlide ? { ...request, isSlide: false, room: null } : request;
  const scene = scenesOf(await laboratory.ask(run.program, "draw", "graph", asked)).at(-1);
  if (!scene?.graphs.length) throw new Error("there is no graph at this step.");
  return scene;
}

async function svg(shown: Picture): Promise<string> {
  const { request, drawing } = shown;
  const label = stops.value.find((stop) => orderOf(stop) === orderOf(request))?.title ?? "The input";
  if (drawing.view === "aligned") return svgOf(<AlignedStill table={drawing.table} label={label} />);
  return svgOf(<Still scene={await sceneOf(shown)} label={label} />);
}

const FORMATS: {
  title: string;
  summary: string;
  ending: string;
  make: (shown: Picture) => Promise<BlobPart>;
}[] = [
  { title: "SVG", summary: "This step's picture, sharp at any size", ending: "svg", make: svg },
  { title: "PNG", summary: "The same, as pixels", ending: "png", make: (shown) => svg(shown).then(pngOf) },
  {
    title: "IR",
    summary: "The whole module after this step",
    ending: "ll",
    make: ({ run, request }) => laboratory.ask(run.program, "moduleText", request.step),
  },
  {
    title: "DOT",
    summary: "This step's functions, for Graphviz",
    ending: "dot",
    async make(shown) {
      const functions = (await sceneOf(shown)).graphs.map((graph) => graph.function);
      return laboratory.ask(shown.run.program, "dot", shown.request.step, functions);
    },
  },
];

export function ExportMenu(): JSX.Element {
  return (
    <Menu label="Export" class="button icon" face={<Download />}>
      <Offer />
    </Menu>
  );
}

/** The picture on screen may be that of an earlier text, and an export is always of the document. */
function Offer(): JSX.Element {
  if (problems.value.length > 0)
    return <p role="alert">The input has a problem. Mend it, and then export.</p>;
  const shown = picture.value;
  return shown?.run.program === program.value ? (
    <Exports shown={shown} />
  ) : (
    <p>There is nothing to export yet.</p>
  );
}

function Exports({ shown }: { shown: Picture }): JSX.Element {
  const [command, setCommand] = useState("");
  useEffect(() => void engine.call("optCommand", shown.run.program.stages).then(setCommand), [shown.run]);
  return (
    <>
      {FORMATS.map(({ title, summary, ending, make }) => (
        <MenuItem
          key={title}
          title={title}
          summary={summary}
          onChoose={() =>
            void make(shown).then(
              (content) =>
                save(
                  shown.request.step === 0 ? `input.${ending}` : `step-${shown.request.step}.${ending}`,
                  content,
                ),
              (error: unknown) => notify(`Cannot export ${title}: ${messageOf(error)}`),
            )
          }
        />
      ))}
      <MenuItem
        title="Lesson"
        summary="The input with its C and its passes, to open again"
        onChoose={() =>
          void lessonFile().then(
            (content) => save("lesson.ll", content),
            (error: unknown) => notify(`Cannot export the lesson: ${messageOf(error)}`),
          )
        }
      />
      <MenuItem
        title="Handout"
        summary="The whole run, ready to print"
        onChoose={() => (visit.showsHandout.value = true)}
      />
      {!shown.run.program.answer && (
        <div class="share">
          <CopyField label="The same passes in LLVM" text={command} />
        </div>
      )}
    </>
  );
}
