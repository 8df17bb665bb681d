// The passes of a long run that did something, under the functions that they worked on.

import { ListTree } from "lucide-preact";
import { Fragment, type JSX } from "preact";
import { readable } from "../state/results.ts";
import { furthestStep, goTo } from "../state/stepping.ts";
import { runsOf } from "../state/stops.ts";
import { currentTurn, type Turn, turns } from "../state/turns.ts";
import { closeMenu, Menu } from "../widgets/Menu.tsx";
import { count, grouped } from "../widgets/words.ts";

/** Of more turns than this, only those around the current one are listed. */
const MOST_LISTED = 400;

export function TurnsMenu(): JSX.Element | null {
  if (turns.value.length === 0) return null;
  return (
    <Menu label="The passes that did something" class="button outlined icon" face={<ListTree />}>
      <TurnList />
    </Menu>
  );
}

function TurnList(): JSX.Element {
  const all = turns.value.filter(({ first }) => first.step <= furthestStep.value);
  const start = Math.max(0, all.findIndex((turn) => turn === currentTurn.value) - MOST_LISTED / 2);
  const listed = all.slice(start, start + MOST_LISTED);
  return (
    <div class="turns">
      {runsOf(listed, (a, b) => a.function === b.function).map((group) => (
        <Fragment key={group[0]?.first.step}>
          <h2>{readable(group[0]?.function ?? "")}</h2>
          {group.map((turn) => (
            <TurnRow key={turn.first.step} turn={turn} />
          ))}
        </Fragment>
      ))}
      {listed.length < turns.value.length && (
        <p class="soft">
          … and {count(turns.value.length - listed.length, "more turn")}, along the timeline.
        </p>
      )}
    </div>
  );
}

function TurnRow({ turn }: { turn: Turn }): JSX.Element {
  const { pass, first, growth } = turn;
  const isCurrent = turn === currentTurn.value;
  return (
    <button
      class="menu-item"
      aria-current={isCurrent}
      autofocus={isCurrent}
      ref={(row) => {
        if (isCurrent) requestAnimationFrame(() => row?.scrollIntoView({ block: "center" }));
      }}
      onClick={(event) => {
        closeMenu(event);
        goTo(first);
      }}
    >
      <code>{pass}</code>
      {growth !== 0 && (
        <span title="The change in the number of instructions">
          {growth > 0 ? "+" : "−"}
          {grouped(Math.abs(growth))}
        </span>
      )}
    </button>
  );
}
