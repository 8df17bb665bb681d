// Whether two functions, as LLVM prints them, are the same code. Both are walked side by side from their
// entries, and names are paired as they are met. So names, the order of blocks and phis, unused phis and
// unreachable blocks do not count.

interface Phi {
  block: string;
  type: string[];
  /** The value for each predecessor. */
  entries: Map<string, string[]>;
}

export interface Code {
  header: string[];
  /** The words of each block, without its phis. The entry is the first. */
  blocks: Map<string, string[]>;
  phis: Map<string, Phi>;
}

/** Attachments, attribute groups and the numbers of metadata are left out. */
function words(line: string): string[] {
  const all = line.match(/[%@]?"[^"]*"|,? ![-\w.]+ !\d+|[%@!#]?[-\w$.]+|\S/g) ?? [];
  return all.filter((word) => !/^(#\d|!\d|,? !)/.test(word));
}

function readCode(text: string): Code {
  const [first = "", ...lines] = text.split("\n").filter((line) => !/^\s*(#dbg|$)/.test(line));
  const code: Code = { header: words(first), blocks: new Map(), phis: new Map() };
  // An entry without a label takes the number after the arguments'.
  let block = `%${code.header.filter((word) => /^%\d+$/.test(word)).length}`;
  for (const line of lines) {
    const [, result, type] = /^ {2}(%\S+|%".*?") = phi (.*?)\[ /.exec(line) ?? [];
    if (!line.startsWith(" ")) {
      block = `%${words(line)[0] ?? ""}`;
    } else if (result && type) {
      const entries = [...line.matchAll(/\[ (.*?), (%"[^"]*"|%\S+) \]/g)];
      code.phis.set(result, {
        block,
        type: words(type),
        entries: new Map(entries.map(([, value = "", from = ""]) => [from, words(value)])),
      });
    } else {
      code.blocks.set(block, [...(code.blocks.get(block) ?? []), ...words(line)]);
    }
  }
  const reached = new Set([...code.blocks.keys()].slice(0, 1));
  for (const name of reached)
    code.blocks.get(name)?.forEach((word) => code.blocks.has(word) && reached.add(word));
  for (const { entries } of code.phis.values())
    for (const from of entries.keys()) if (!reached.has(from)) entries.delete(from);
  return code;
}

export function functionsOf(module: string): Map<string, Code> {
  const all = (module.match(/^define [^]*?(?=^}$)/gm) ?? []).map(readCode);
  return new Map(all.map((code) => [code.header.find((word) => word.startsWith("@")) ?? "", code]));
}

interface Rules {
  /** Whether a phi with one entry is more than its value. */
  keepsSinglePhis: boolean;
  areSameGlobal: (a: string, b: string) => boolean;
}

export function areSame(a: Code, b: Code, { keepsSinglePhis, areSameGlobal }: Rules): boolean {
  const [partners, taken] = [new Map<string, string>(), new Set<string>()];
  function pair(ours: string, theirs: string): boolean {
    if (partners.has(ours) || taken.has(theirs)) return partners.get(ours) === theirs;
    partners.set(ours, theirs);
    taken.add(theirs);
    return true;
  }
  function throughPhis(code: Code, word: string): string[] {
    const [only, ...others] = code.phis.get(word)?.entries.values() ?? [];
    return only && others.length === 0 && !keepsSinglePhis
      ? only.flatMap((it) => throughPhis(code, it))
      : [word];
  }
  function match(left: string[] = [], right: string[] = []): boolean {
    const [ours, theirs] = [
      left.flatMap((it) => throughPhis(a, it)),
      right.flatMap((it) => throughPhis(b, it)),
    ];
    const matches = (word: string, at: number): boolean => {
      const other = theirs[at] ?? "";
      if (word[0] !== other[0]) return false;
      return word[0] === "%"
        ? pair(word, other)
        : word[0] === "@"
          ? areSameGlobal(word, other)
          : word === other;
    };
    return ours.length === theirs.length && ours.every(matches);
  }

  const [[entry = ""], [otherEntry = ""]] = [a.blocks.keys(), b.blocks.keys()];
  if (!match(a.header, b.header) || !pair(entry, otherEntry)) return false;
  // The map grows while it is walked. Phis wait until every block has its partner.
  for (const [ours, theirs] of partners) if (!match(a.blocks.get(ours), b.blocks.get(theirs))) return false;
  for (const [ours, theirs] of partners) {
    const [phi, other] = [a.phis.get(ours), b.phis.get(theirs)];
    if (!phi && !other) continue;
    if (!phi || !other || partners.get(phi.block) !== other.block || !match(phi.type, other.type))
      return false;
    for (const [from, value] of phi.entries)
      if (!match(value, other.entries.get(partners.get(from) ?? ""))) return false;
  }
  return true;
}
