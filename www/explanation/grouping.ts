// Orders decisions so that a few successes are not buried under hundreds of refusals.

import type { Decision } from "../state/decisions.ts";

/** This many refusals with one reason become one entry. */
const SMALLEST_CROWD = 4;

export type Entry = { decision: Decision } | { crowd: [Decision, ...Decision[]] };

/** Successes, then refusals that took some reckoning, then the rest. */
export function rankOf({ verdict, ledgers, isAligned }: Decision): number {
  if (verdict === "transformed") return 0;
  return ledgers.length > 0 || isAligned ? 1 : 2;
}

/** `staysSingle` keeps a refusal out of the crowd of its reason. */
export function entriesOf(decisions: Decision[], staysSingle: (decision: Decision) => boolean): Entry[] {
  const byReason = new Map<string, Decision[]>();
  for (const decision of decisions) {
    if (decision.verdict === "transformed" || staysSingle(decision)) continue;
    const reason = `${decision.stage} ${decision.reason}`;
    const group = byReason.get(reason) ?? [];
    byReason.set(reason, group);
    group.push(decision);
  }
  const crowds = [...byReason.values()].filter((group) => group.length >= SMALLEST_CROWD);
  const inCrowds = new Set(crowds.flat());
  const singles = decisions.filter((decision) => !inCrowds.has(decision));
  return [
    ...singles.sort((a, b) => rankOf(a) - rankOf(b)).map((decision) => ({ decision })),
    ...crowds
      .sort((a, b) => b.length - a.length)
      .flatMap(([first, ...others]): Entry[] => (first ? [{ crowd: [first, ...others] }] : [])),
  ];
}

/** `unswitch.too-costly` reads "too costly". */
export function reasonInWords(code: string): string {
  return code
    .slice(code.indexOf(".") + 1)
    .replaceAll("-", " ")
    .replace(/^nothing$/, "nothing to do");
}
