import { ArrowLeft, ArrowRight, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import type { OptionEntry, OptionValue, PassEntry, Stage } from "../engine/types.ts";
import { doc } from "../state/document.ts";
import { closeMenu } from "../widgets/Menu.tsx";
import { Prose } from "../widgets/Prose.tsx";
import { moveStage, removeStage, setOption } from "./edits.ts";

interface Props {
  stage: Stage;
  index: number;
  /** There is none where a link names a pass that this version lacks. */
  entry: PassEntry | undefined;
}

export function StageSettings({ stage, index, entry }: Props): JSX.Element {
  const closing = (act: () => void) => (event: { currentTarget: Element }) => {
    closeMenu(event);
    act();
  };
  return (
    <>
      <p>
        <Prose text={entry?.summary ?? "There is no pass of this name."} />
      </p>
      <div class="menu-row stage-actions">
        <button class="button" disabled={index === 0} onClick={closing(() => moveStage(index, index - 1))}>
          <ArrowLeft /> Earlier
        </button>
        <button
          class="button"
          disabled={index === doc.stages.value.length - 1}
          onClick={closing(() => moveStage(index, index + 1))}
        >
          Later <ArrowRight />
        </button>
        <span class="spacer" />
        <button class="button" onClick={closing(() => removeStage(index))}>
          <Trash2 /> Remove
        </button>
      </div>
      {entry?.options.map((option) => (
        <Option
          key={option.name}
          option={option}
          value={stage.options[option.name] ?? option.default}
          onChange={(value) => setOption(index, option, value)}
        />
      ))}
    </>
  );
}

interface OptionProps {
  option: OptionEntry;
  value: OptionValue;
  onChange: (value: OptionValue) => void;
}

function Option({ option, value, onChange }: OptionProps): JSX.Element {
  const usual = typeof option.default !== "boolean" ? option.default : option.default ? "on" : "off";
  return (
    <label class="option">
      <code>{option.name}</code>
      {typeof value === "boolean" ? (
        <input
          type="checkbox"
          aria-label={option.name}
          checked={value}
          onChange={({ currentTarget }) => onChange(currentTarget.checked)}
        />
      ) : option.choices.length > 0 ? (
        <select
          aria-label={option.name}
          value={value}
          onChange={({ currentTarget }) => onChange(currentTarget.value)}
        >
          {option.choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : typeof value === "string" ? (
        <input
          type="text"
          aria-label={option.name}
          defaultValue={value}
          onChange={({ currentTarget }) => onChange(currentTarget.value)}
        />
      ) : (
        <input
          type="number"
          step={option.isRatio ? "any" : 1}
          aria-label={option.name}
          defaultValue={value}
          onChange={({ currentTarget: input }) => {
            const isValid = option.isRatio ? Number.isFinite : Number.isSafeInteger;
            if (isValid(input.valueAsNumber)) onChange(input.valueAsNumber);
            else input.valueAsNumber = value;
          }}
        />
      )}
      <span class="soft">
        <Prose text={option.help} /> {value !== option.default && <em>The default is {usual}.</em>}
      </span>
    </label>
  );
}
