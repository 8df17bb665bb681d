// Colours for LLVM IR as it is typed. It only tells kinds of word apart: reading IR is the engine's job.

import { HighlightStyle, LanguageSupport, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { Tag } from "@lezer/highlight";
import { explanations } from "./explanations.ts";

const KINDS = [
  "comment",
  "label",
  "definition",
  "value",
  "global",
  "metadata",
  "constant",
  "type",
  "opcode",
  "keyword",
] as const;
type Kind = (typeof KINDS)[number];

/** The first pattern that matches wins. */
const PATTERNS: [RegExp, Kind][] = [
  [/^;.*/, "comment"],
  [/^(?:[-\w$.]+|"[^"]*"):(?=\s*(?:;|$))/, "label"],
  [/^%(?:[-\w$.]+|"[^"]*")(?=\s*=)/, "definition"],
  [/^%(?:[-\w$.]+|"[^"]*")/, "value"],
  [/^[@$](?:[-\w$.]+|"[^"]*")/, "global"],
  [/^[!#][-\w$.]*/, "metadata"],
  [/^c?"[^"]*"?/, "constant"],
  [/^(?:[-+]?\d[\w.]*(?:[-+]\d+)?|(?:true|false|null|undef|poison|zeroinitializer)\b)/, "constant"],
  [/^(?:i\d+|ptr|void|half|bfloat|float|double|fp128|x86_fp80|ppc_fp128|label|token|metadata)\b/, "type"],
  [/^[A-Za-z_][\w.]*/, "keyword"],
];

interface Line {
  /** The last word that was coloured on this line. */
  previous?: { kind: Kind; text: string };
}

/** Two kinds show only in what comes before: a line's first keyword is its opcode, and `label` names a block. */
function inContext(kind: Kind, { previous }: Line): Kind {
  if (kind === "keyword" && (previous === undefined || previous.kind === "definition")) return "opcode";
  return kind === "value" && previous?.text === "label" ? "label" : kind;
}

const TAGS = new Map(KINDS.map((kind) => [`token-${kind}`, Tag.define(kind)]));

const language = StreamLanguage.define<Line>({
  name: "llvm",
  languageData: { commentTokens: { line: ";" } },
  tokenTable: Object.fromEntries(TAGS),
  startState: () => ({}),
  token(stream, line) {
    if (stream.sol()) line.previous = undefined;
    if (stream.eatSpace()) return null;
    const matched = PATTERNS.find(([pattern]) => stream.match(pattern));
    if (!matched) {
      stream.next();
      return null;
    }
    const kind = inContext(matched[1], line);
    line.previous = { kind, text: stream.current() };
    return `token-${kind}`;
  },
});

const style = HighlightStyle.define([...TAGS].map(([name, tag]) => ({ tag, class: name })));

export const llvm = new LanguageSupport(language, [syntaxHighlighting(style), explanations]);
