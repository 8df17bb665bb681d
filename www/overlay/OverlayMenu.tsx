import "./overlay.css";

import { ChevronDown, Layers } from "lucide-preact";
import type { JSX } from "preact";
import { doc } from "../state/document.ts";
import { showsHeat } from "../state/results.ts";
import { chooseOverlay } from "../state/views.ts";
import { Menu, MenuItem } from "../widgets/Menu.tsx";
import { ANALYSES, ANALYSIS_NAMES } from "./analyses.ts";

export function OverlayMenu(): JSX.Element {
  const isOn = doc.analysis.value !== null || showsHeat.value;
  const face = (
    <>
      <Layers /> <span class="optional">Overlay</span> <ChevronDown />
    </>
  );
  return (
    <Menu label="Overlay" class={isOn ? "button overlay-on" : "button"} face={face}>
      <div class="overlays">
        <MenuItem
          title="None"
          summary="Only the program, and what the step does to it."
          isCurrent={!isOn}
          onChoose={() => chooseOverlay(null)}
        />
        <MenuItem
          title="Heat"
          summary="The likelier an edge, the thicker; a block's bar says how often it runs."
          isCurrent={showsHeat.value}
          onChoose={() => chooseOverlay("heat")}
        />
        {ANALYSIS_NAMES.map((name) => (
          <MenuItem
            key={name}
            title={ANALYSES[name].title}
            summary={ANALYSES[name].legend}
            isCurrent={doc.analysis.value === name}
            onChoose={() => chooseOverlay(name)}
          />
        ))}
      </div>
    </Menu>
  );
}
