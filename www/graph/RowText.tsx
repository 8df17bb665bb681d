// The text of one row. Laying out SVG text is most of what a step costs, so a row has as few elements as it can.

import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Grid, Token } from "../engine/types.ts";
import { visit } from "../state/visit.ts";
import { hoverHandlers, type Light, lightOf } from "../widgets/lights.ts";

interface Word {
  token: Token;
  /** The token's text, with any space that follows it. */
  text: string;
  x: number;
  width: number;
}

function wordsOf(tokens: Token[], grid: Grid): Word[] {
  const words: Word[] = [];
  let x = grid.padding;
  for (const token of tokens) {
    const width = Array.from(token.text).length * grid.charWidth;
    const previous = words.at(-1);
    if (previous && token.text === " " && !token.differs) previous.text += " ";
    else words.push({ token, text: token.text, x, width });
    x += width;
  }
  return words;
}

function factHandlers({ fact }: Token): { "data-fact"?: true; onClick?: (event: Event) => void } {
  if (!fact) return {};
  const onClick = (event: Event): void => {
    // The click is not meant for the block.
    event.stopPropagation();
    visit.chosenFact.value = fact;
  };
  return { "data-fact": true, onClick };
}

interface Props {
  tokens: Token[];
  grid: Grid;
  isStruck: boolean;
}

export function RowText({ tokens, grid, isStruck }: Props): JSX.Element {
  const words = wordsOf(tokens, grid);
  const last = words.at(-1);
  return (
    <>
      <Backdrops words={words} height={grid.rowHeight} />
      <text class="words" x={grid.padding} y={grid.rowHeight / 2}>
        {words.map(({ token, text, x }) =>
          token.kind === "plain" ? (
            text
          ) : (
            // A word stands at its own column, so that a font with other widths cannot push a row out of its box.
            <tspan class={`token-${token.kind}`} x={x} {...hoverHandlers(token)} {...factHandlers(token)}>
              {text}
            </tspan>
          ),
        )}
      </text>
      {isStruck && last && (
        <path class="strike" d={`M${grid.padding} ${grid.rowHeight / 2 + 1}H${last.x + last.width}`} />
      )}
    </>
  );
}

/** Gives the words' lights, or nothing if none is lit, so that the pointer redraws only the rows that it lights. */
function lightsOf(words: Word[]): Light[] | undefined {
  const lights = words.map(({ token }) => lightOf(token));
  return lights.some((light) => light !== undefined) ? lights : undefined;
}

/** SVG text has no background, so a word that is lit, or is what changed, gets a box behind it. */
function Backdrops({ words, height }: { words: Word[]; height: number }): JSX.Element {
  const lights = useMemo(() => computed(() => lightsOf(words)), [words]).value;
  const boxes = words.flatMap(({ token, x, width }, index) =>
    lights?.[index] || token.differs ? (
      <rect
        class="backdrop"
        data-light={lights?.[index]}
        data-token={token.text}
        x={x - 2}
        y={1}
        width={width + 4}
        height={height - 2}
        rx={4}
      />
    ) : (
      []
    ),
  );
  return <>{boxes}</>;
}
