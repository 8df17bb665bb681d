// Finds a function, a block or a value. Until something is typed, it lists the blocks on screen, to fold them.

import { batch } from "@preact/signals";
import { Search } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { liveQuery } from "../engine/live-query.ts";
import { laboratory } from "../engine/laboratory.ts";
import type { BlockBox, Graph, Hit } from "../engine/types.ts";
import { latestScene } from "../state/blocks.ts";
import { doc } from "../state/document.ts";
import { foldBlock, foldLoop, unfoldBlock } from "../state/folding.ts";
import { keptFunction, readable, run, shownFunction, showsAlignment, step } from "../state/results.ts";
import { chooseFunction } from "../state/stepping.ts";
import { visit } from "../state/visit.ts";
import { Menu, MenuItem } from "../widgets/Menu.tsx";
import { inNotation } from "../widgets/Prose.tsx";
import { SearchField } from "../widgets/SearchField.tsx";
import { shortened } from "../widgets/words.ts";
import { describeExits } from "./GraphText.tsx";

const MOST_LISTED = 100;

const search = liveQuery(
  () =>
    run.value && visit.findQuery.value.trim() !== ""
      ? { run: run.value, step: step.value, query: visit.findQuery.value }
      : null,
  ({ run, step, query }) => laboratory.ask(run.program, "search", step, query, shownFunction.value ?? ""),
);

function show(hit: Pick<Hit, "function" | "id">): void {
  batch(() => {
    if (hit.function !== shownFunction.value) doc.shownFunction.value = hit.function;
    if (showsAlignment.value) doc.aligned.value = false;
    visit.pointedAt.value = hit.id;
    visit.hovered.value = { id: hit.id };
  });
}

/** Going to a function is choosing it, as in the menu, so the next step stays with it. */
function goToHit(hit: Hit): void {
  const isElsewhere = hit.function !== (keptFunction.value ?? shownFunction.value);
  const hasSeveral = (run.value?.outline.functions.length ?? 0) > 1;
  batch(() => {
    if (hasSeveral && (isElsewhere || hit.kind === "function")) chooseFunction(hit.function);
    // What is looked for must not stay folded away.
    doc.foldedBlocks.value = [];
    doc.foldedLoops.value = [];
    show(hit);
  });
}

export function openFindMenu(): void {
  document.querySelector<HTMLElement>("button.find")?.click();
}

export function FindMenu(): JSX.Element {
  return (
    <Menu label="Find and fold" class="button icon find" face={<Search />}>
      <Finder />
    </Menu>
  );
}

function Finder(): JSX.Element {
  useEffect(() => () => (visit.findQuery.value = ""), []);
  const hits = search.isPending.value ? undefined : search.reply.value?.answer;
  return (
    <>
      <SearchField
        label="Find a function, a block or a value"
        onSearch={(text) => (visit.findQuery.value = text)}
        isPending={search.isPending.value}
      />
      {hits?.length === 0 && <p role="status">Nothing has that name at this step.</p>}
      {hits?.map((hit, index) => (
        <MenuItem
          key={index}
          title={<code>{shortened(inNotation(hit.name))}</code>}
          summary={hit.kind + (hit.kind === "function" ? "" : ` in @${shortened(readable(hit.function))}`)}
          onChoose={() => goToHit(hit)}
        />
      ))}
      {visit.findQuery.value.trim() === "" &&
        latestScene.value?.graphs.flatMap((graph) =>
          graph.blocks
            .slice(0, MOST_LISTED)
            .map((block) => <BlockRow key={block.id} graph={graph} block={block} />),
        )}
    </>
  );
}

function BlockRow({ graph, block }: { graph: Graph; block: BlockBox }): JSX.Element {
  const { id, name, isFolded, standsFor } = block;
  const toggle = (label: string, isOn: boolean, fold: (id: number) => void): JSX.Element => (
    <button
      class="button outlined"
      aria-label={`${label} %${name}`}
      aria-pressed={isOn}
      onClick={() => (isOn ? unfoldBlock(block) : fold(id))}
    >
      {label}
    </button>
  );
  return (
    <div class="menu-row">
      <MenuItem
        title={<code>{inNotation(`%${name}`)}</code>}
        summary={describeExits(graph, block)}
        onChoose={() => show({ function: graph.function, id })}
      />
      {graph.loops.some(({ header }) => header === id) && toggle("Fold loop", standsFor > 0, foldLoop)}
      {toggle("Fold", isFolded, foldBlock)}
    </div>
  );
}
